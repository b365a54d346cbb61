import numpy as np
import pytest
from PIL import Image, ImageSequence

from dynscene_ext.core.errors import InputError
from dynscene_ext.pipeline import picture
from dynscene_ext.pipeline.picture import save_animation, save_picture


@pytest.fixture(autouse=True)
def few_frames(monkeypatch):
    monkeypatch.setattr(picture, "_FRAMES", 3)


def test_the_picture_shows_the_robot_moving(demo_run, tmp_path):
    episode = next(e for e in demo_run.episodes() if e.verdict.verified)
    path = save_picture(demo_run, [episode], tmp_path / "new" / "sheet.png")
    with Image.open(path) as sheet:
        assert sheet.format == "PNG"
        pixels = np.asarray(sheet, float)
    first, *_, last = (tile[:, 10:-10] for tile in np.hsplit(pixels[60:300, 20:1384], 4))
    changed = np.abs(first - last).max(-1) > 40
    assert first.std() > 15 and 0.01 < changed.mean() < 0.6
    with pytest.raises(InputError, match="no episode"):
        save_picture(demo_run, [], tmp_path / "empty.png")


def test_each_episode_moves_in_its_own_tile_of_the_animation(demo_run, demo, tmp_path):
    episodes = [episode for episode, _, _ in demo.values()][:5]
    with Image.open(save_animation(demo_run, episodes, tmp_path / "film.webp")) as film:
        first, _, last = (np.asarray(f.convert("RGB"), float) for f in ImageSequence.Iterator(film))
    changed = np.abs(first - last).max(-1) > 40
    tiles = [tile[30:-30] for row in np.vsplit(changed, 2) for tile in np.array_split(row, 4, 1)]
    assert [0.005 < tile.mean() < 0.6 for tile in tiles] == [True] * 5 + [False] * 3


@pytest.mark.parametrize(("save", "name"), [(save_picture, "a.png"), (save_animation, "a.webp")])
def test_a_picture_replaces_only_our_own(demo_run, demo, tmp_path, save, name):
    path, episode = tmp_path / name, demo["pickup_object"][0]
    save(demo_run, [episode], path)
    with pytest.raises(InputError, match="no episode"):  # so it got past the earlier picture
        save(demo_run, [], path)
    Image.new("RGB", (1, 1)).save(path)
    with pytest.raises(InputError, match="move it away"):
        save(demo_run, [episode], path)
