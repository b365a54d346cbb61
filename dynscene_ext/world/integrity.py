"""Which of a run's attempts have all their files."""

from collections.abc import Iterable, Iterator

from dynscene_ext.core.damage import report_damage
from dynscene_ext.core.errors import DamagedFile
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.world.library import StoredLibrary, needed_by


class Integrity:
    """Assets are read whole, once each. Of a recording only the end is read, unless `thorough`."""

    def __init__(self, run: Run, thorough: bool = False) -> None:
        self._run, self._thorough = run, thorough
        self.library = StoredLibrary(run.assets)
        self.skipped: dict[str, str] = {}
        """What is wrong, by the id of each attempt that `intact` passed over."""

    def damage(self, episode: Episode) -> DamagedFile | None:
        try:
            needed_by(episode.scene, self.library)
            if episode.verdict.engine and (self._thorough or not self._run.has_recording(episode)):
                self._run.recording(episode)
        except DamagedFile as error:
            return error
        return None

    def is_intact(self, episode: Episode) -> bool:
        """Reports the attempt if not."""
        if (error := self.damage(episode)) and episode.id not in self.skipped:
            self.skipped[episode.id] = str(error)
            report_damage(f"Skipped {episode.id}. {error}")
        return not error

    def intact(self, episodes: Iterable[Episode]) -> Iterator[Episode]:
        return filter(self.is_intact, episodes)

    def verified(self) -> Iterator[Episode]:
        """The run's verified episodes that are intact."""
        return self.intact(one for one in self._run.episodes() if one.verdict.verified)
