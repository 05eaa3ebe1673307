"""Two laws, tried on generated evenings."""

import zlib

from hypothesis import given, settings
from hypothesis import strategies as st

from taketen.rulebook.loading import GAMES
from tests.table.playing import GM, Refused, Table, player

PLAYERS = ("ann", "bo", "cy", "di")
FACES = st.integers(1, 20)
TAKES = st.sampled_from([None, None, 10, 15, 20])


class Seeded(Table):
    """Each die's face depends on the seed and on whose it is, but not on when it is rolled."""

    seed = 0

    def roll(self, need):
        # Few faces, so that ties are common.
        return 8 + zlib.crc32(f"{self.seed}{need['key']}".encode()) % 5

    def deliver(self, event):
        try:
            self.send(**event)
        except Refused as error:
            return error.notice
        return None


@st.composite
def deliveries(draw):
    """Events of which no two contradict each other, once in order and once jumbled."""
    events = []
    for name in PLAYERS:
        how = {"face": draw(FACES), "take": draw(TAKES), "sender": player(name)}
        if name in {"ann", "bo"}:
            skip = {"kind": "skip", "sender": player(name)}
            events.append(draw(st.sampled_from([skip, how | {"kind": "answer"}])) | {"row": name})
        if name != "ann":
            events.append(how | {"kind": "aid", "helper": name, "row": "ann"})
    if events[0]["kind"] == "skip":  # a skip and aid for that row do contradict each other
        events = [event for event in events if event["kind"] != "aid"]
    events += [
        {"kind": "dc", "dc": draw(st.integers(5, 30))},
        {"kind": "circumstance", "value": draw(st.sampled_from([-2, 2]))},
        {"kind": "reveal", "secret": "verdicts"},
        {"kind": "roll-rest", "npcs": True},
    ]
    events = [event | {"id": f"n{index}"} for index, event in enumerate(events)]
    repeats = draw(st.lists(st.sampled_from(events), max_size=5))
    return events, draw(st.permutations(events + repeats))


@settings(max_examples=80)
@given(
    game=st.sampled_from(GAMES),
    preset=st.sampled_from(["open", "hidden-dc", "hidden-verdict", "blind"]),
    contest=st.booleans(),
    both=deliveries(),
)
def test_reordered_and_repeated_deliveries_give_the_same_state(game, preset, contest, both):
    ends = []
    for events in both:
        table = Seeded(game)
        if contest:
            table.open(f"creep vs=watch {preset}", "ann bo", "g1 g2")
        else:
            table.open(f"vault:gap {preset} group=half", "ann bo g1")
        for event in events:
            table.deliver(event)
        # A tie that later aid undid may have been rerolled meanwhile; nothing rests on that.
        table.request.pop("rerolls", None)
        ends.append((table.request, table.gm, table.players))
    assert ends[0] == ends[1]


SECRETS = st.fixed_dictionaries(
    {
        "dcs": st.lists(st.integers(-5, 40), min_size=2, max_size=2),
        "margin": st.none() | st.integers(1, 10),
        "npcs": st.lists(st.sampled_from(["g1", "g2", "spy"]), unique=True),
        "watch": st.integers(-5, 15),
        "seed": st.integers(0, 99),
    }
)
ANYBODY = st.sampled_from([*PLAYERS, "g1", "spy"])
ATTEMPT = {"option": st.integers(0, 1), "face": FACES, "take": TAKES, "override": st.booleans()}
PLAYERS_EVENTS = st.one_of(
    st.fixed_dictionaries({"kind": st.just("answer"), "row": ANYBODY, **ATTEMPT}),
    st.fixed_dictionaries({"kind": st.just("aid"), "row": ANYBODY, "helper": ANYBODY, **ATTEMPT}),
    st.fixed_dictionaries({"kind": st.sampled_from(["retry", "retry", "skip"]), "row": ANYBODY}),
).map(lambda event: event | {"sender": player(*PLAYERS)})
GMS_EVENTS = st.sampled_from(
    [
        {"kind": "roll-rest"},
        {"kind": "threaten"},
        {"kind": "resend"},
        {"kind": "circumstance", "value": 2},
        {"kind": "reset", "row": "ann"},
        {"kind": "answer", "row": "bo", "take": 20, "override": True},
    ]
).map(lambda event: event | {"sender": GM})


def players_know(game, preset, contest, events, secrets):
    """Every cut, refusal, prompt and public die of an evening."""
    table = Seeded(game)
    table.seed = secrets["seed"] if preset == "blind" else 0
    for key in ("g1", "g2", "spy"):
        table.cast[key]["character"]["totals"]["watch"] = secrets["watch"]
    options = [
        {
            "skill": skill,
            "use": use,
            "no_retry_by": secrets["margin"],
            "dc": None if contest else dc,
        }
        for (skill, use), dc in zip(
            [("vault", "ledge"), ("lore", None)], secrets["dcs"], strict=True
        )
    ]
    options[0] |= {"use": None, "seconds": 60}
    npcs = " ".join(secrets["npcs"])
    sides = ("ann bo", npcs) if contest else (f"{npcs} ann bo", "")
    what = f"vault {preset} hide-npcs retries group=half" + " vs=watch" * contest
    table.open(what, *sides, options=options)
    known = [table.players]
    for event in events:
        known += [table.deliver(event), table.players, table.prompt(), table.aid_prompt("cy")]
    return known, [need for need in table.needs if need["public"]]


@settings(max_examples=120)
@given(
    game=st.sampled_from(GAMES),
    preset=st.sampled_from(["hidden-verdict", "blind"]),
    contest=st.booleans(),
    events=st.lists(PLAYERS_EVENTS | PLAYERS_EVENTS | GMS_EVENTS, min_size=3, max_size=10),
    one=SECRETS,
    other=SECRETS,
)
def test_changing_only_secrets_changes_nothing_for_players(
    game, preset, contest, events, one, other
):
    evening = game, preset, contest, events
    assert players_know(*evening, one) == players_know(*evening, other)
