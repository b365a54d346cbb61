"""Runs a plan on a symbolic robot. It reads the plan's text and the ontology, and no template."""

from collections.abc import Callable, Sequence

from dynscene_ext.rdmm.ontology import USER, Ontology


class _Fault(Exception):
    pass


class Checker:
    """The robot starts beside the user, with an empty hand."""

    def __init__(self, ontology: Ontology) -> None:
        def names(kind: str, form: str = "") -> set[str]:
            return {entity[form] for entity in ontology.of_kind(kind) if form in entity}

        self._room_of = {place[""]: place.get("room") for place in ontology.of_kind("location")}
        self._places = names("room") | names("location") | {USER}
        self._storage, self._doors = names("storage"), names("door")
        self._surfaces = names("surface") | self._storage
        self._things = names("item") | names("class", "singular")
        self._countable = names("item", "plural") | names("class")
        self._pourable, self._containers = names("pourable"), names("container")
        self._primitives: dict[str, Callable[[str], None]] = {
            "Respond": self._respond,
            "Move_To": self._move_to,
            "Pour_In": self._pour_in,
            "Search_Object": self._search_object,
            "Search_Person": self._search_person,
            "Pickup": self._pickup,
            "Place_On": self._place_on,
            "Place_Next": self._place_next,
            "Give_To": self._give_to,
            "Open": self._open,
            "Close": self._close,
            "Vision_Ask": self._look,
            "Answer": self._answer,
            "Follow": self._follow,
            "New_Request": self._new_request,
            "Count_Person": self._look,
            "Count_Object": self._count_object,
            "Ask_Name": self._ask_name,
            "What_Time": self._tell,
            "What_Day": self._tell,
            "What_Tomorrow": self._tell,
        }
        self._steps: dict[str, tuple[Callable[[str], None], str]] = {}

    def fault(self, plan: Sequence[str]) -> str | None:
        """Why the plan cannot be carried out, or None if it can."""
        self._place = USER
        self._held = self._found = self._person = ""
        self._is_open: dict[str, bool] = {}
        self._has_result = False
        try:
            for action in plan:
                primitive, argument = self._steps.get(action) or self._parse(action)
                primitive(argument)
        except _Fault as fault:
            return f"{action} {fault}"
        if self._has_result:
            return "the plan ends without an Answer"
        return None if plan else "the plan is empty"

    def _parse(self, action: str) -> tuple[Callable[[str], None], str]:
        name, _, rest = action.partition("(")
        if name not in self._primitives or not rest.endswith(")"):
            raise _Fault("is not one of the action primitives, written as Name(argument)")
        self._steps[action] = self._primitives[name], rest[:-1]
        return self._steps[action]

    def _move_to(self, place: str) -> None:
        if place not in self._places:
            raise _Fault("names no room or location")
        if place == self._place or place == self._room_of.get(self._place):
            raise _Fault("goes to where the robot already is")
        self._place = place
        self._found = self._person = ""

    def _follow(self, place: str) -> None:
        """The place may be left open. The person is still there afterwards."""
        person = self._listener()
        if place:
            self._move_to(place)
        self._place, self._person, self._found = place, person, ""

    def _search_object(self, thing: str) -> None:
        if thing not in self._things:
            raise _Fault("names no item")
        if thing == self._held:
            raise _Fault("looks for what the robot holds")
        self._need_access()
        self._found = thing

    def _search_person(self, description: str) -> None:
        if not description:
            raise _Fault("does not say whom to look for")
        self._person = description

    def _pickup(self, thing: str) -> None:
        if self._held:
            raise _Fault("needs an empty hand")
        self._need_found(thing)
        self._held, self._found = thing, ""

    def _place_on(self, surface: str) -> None:
        if surface not in self._surfaces:
            raise _Fault("names nothing that objects can be put on")
        self._need_at(surface)
        self._need_access()
        self._release()

    def _place_next(self, thing: str) -> None:
        self._need_found(thing)
        self._release()

    def _give_to(self, receiver: str) -> None:
        if receiver == USER:
            self._need_at(USER)
        elif not self._person or receiver not in ("person", self._person):
            raise _Fault("comes before that person is found")
        self._release()

    def _pour_in(self, container: str) -> None:
        if self._held not in self._pourable:
            raise _Fault("needs something in the hand that pours")
        if container not in self._containers:
            raise _Fault("names no container")
        self._need_found(container)

    def _open(self, door: str) -> None:
        self._swing(door, True)

    def _close(self, door: str) -> None:
        self._swing(door, False)

    def _swing(self, door: str, to_open: bool) -> None:
        if door not in self._doors:
            raise _Fault("names nothing with a door")
        self._need_at(door)
        if self._is_open.get(door) == to_open:
            raise _Fault("leaves the door as it is")
        self._is_open[door] = to_open

    def _look(self, question: str) -> None:
        if not question:
            raise _Fault("does not say what to find out")
        if self._has_result:
            raise _Fault("comes before the last result is given by Answer")
        self._need_access()
        self._has_result = True

    def _count_object(self, things: str) -> None:
        if things not in self._countable:
            raise _Fault("names nothing that can be counted")
        self._look(things)

    def _ask_name(self, _: str) -> None:
        self._listener()
        self._look("name")

    def _answer(self, _: str) -> None:
        if not self._has_result:
            raise _Fault("comes before any question")
        self._listener()
        self._has_result = False

    def _new_request(self, _: str) -> None:
        if not self._person:
            raise _Fault("comes before a second person is found")

    def _respond(self, words: str) -> None:
        if not words:
            raise _Fault("says nothing")

    def _tell(self, _: str) -> None:
        self._listener()

    def _listener(self) -> str:
        if not self._person and self._place != USER:
            raise _Fault("needs a person, and nobody is found here")
        return self._person or USER

    def _release(self) -> None:
        if not self._held:
            raise _Fault("comes before anything is picked up")
        self._held = ""

    def _need_at(self, place: str) -> None:
        if place != self._place:
            raise _Fault("comes before the robot is there")

    def _need_found(self, thing: str) -> None:
        if not thing or thing != self._found:
            raise _Fault("comes before that object is found here")
        self._need_access()

    def _need_access(self) -> None:
        if self._place in self._storage and not self._is_open.get(self._place):
            raise _Fault("comes while the door is shut")
