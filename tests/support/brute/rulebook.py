"""A clean game file's data, as tomllib gives it, sorted for play. Nothing is validated."""

from collections import Counter, defaultdict, deque
from itertools import pairwise

import networkx as nx

from .language import Piece, translate

STANDARD = {
    "overshoot": ("stay", "win", "bounce", "walk_on"),
    "before_start": ("stop", "stay"),
    "backward": ("act", "rest"),
    "chain": ("act", "rest"),
    "occupied": ("share", "bump", "send_home", "swap", "return"),
    "occupied_when": ("at_rest", "every_landing", "first_landing"),
    "bumped": ("act", "rest"),
    "empty_deck": ("reshuffle", "nothing"),
    "goal_standing": ("wait", "win"),
    "u_turn": ("no", "yes"),
    "dead_end": ("stop", "turn_round", "stay"),
    "duplicate": ("allow", "refuse"),
    "full_hand": ("refuse", "exchange"),
    "empty_supply": ("nothing", "substitute"),
    "no_choice": ("skip", "end_turn"),
    "tie": ("tied_again", "all_again", "first_seat"),
}
_WITH_PIECES = {
    "occupied": (*STANDARD["occupied"], "block"),
    "own_piece": ("block", "share"),
    "blockade": ("none", "no_landing", "no_passing", "bars_owner"),
    "must_move": ("yes", "no"),
    "must_enter": ("no", "yes"),
    "must_capture": ("no", "yes"),
    "lane_jump": ("yes", "no"),
    "stack": ("all", "one"),
    "enter_onto": ("as_usual", "block"),
    "unused_roll": ("again", "no_extra"),
}
_WITH_MONEY = {"cannot_pay": ("part", "nothing"), "empty_bank": ("part", "nothing")}
_OF_FORMAT_2 = {
    "empty_deck": (*STANDARD["empty_deck"], "reshuffle_at_once"),
    "tied_score": ("shared", "nobody", "first_seat"),
    "bounce_space": ("act", "rest"),
    "loop_back": ("wrap", "stop"),
    "none_ahead": ("stay", "goal"),
    "extra_and_miss": ("cancel", "extra_first", "no_extra"),
    **dict.fromkeys(("card_space", "card_stops", "card_passes", "card_wins"), ("yes", "no")),
    **dict.fromkeys(("space_stops", "space_passes", "space_wins"), ("yes", "no")),
    "knock_on": ("yes", "unless_sent_on", "no"),
    "two_extras": ("one", "both"),
    "last_round": ("at_once", "played_out"),
    "later_tie": ("as_tie", "nobody"),
    "in_reshuffle": ("no", "yes"),
    "dropout_leaves": ("kept", "returned"),
}
_OF_ONE_PIECE = {"after_stop": ("lost", "walked"), "last_on_the_way": ("wins", "too_soon")}
_ON_PATHS = {
    "card_way": ("any", "onward"),
    "early_goal": ("ordinary", "stops", "closed"),
    "jump_back": ("one_way", "two_way"),
}


def label(key):
    """TOML keys are text, also where they are numbers."""
    return int(key) if isinstance(key, str) and key.lstrip("+-").isdigit() else key


def with_numbers(value, params):
    """A text that is all of a parameter's name is that parameter, outside the rules."""
    if isinstance(value, dict):
        code = ("do", "goal_needs", "stop", "only_if", "always", "reachable")
        return {key: part if key in code else with_numbers(part, params) for key, part in value.items()}
    if isinstance(value, list):
        return [with_numbers(part, params) for part in value]
    return params.get(value, value)


class Rulebook:
    """`readings` has what each question may still take, the default first; `declared` names the open ones."""

    def __init__(self, data, most_missed_turns=6):
        self.params = data.get("params", {})
        data = with_numbers(data, self.params)
        self.data, self.most_missed_turns, self._translated = data, most_missed_turns, {}
        self.rules = {"setup": data.get("setup", {"do": "pass"}), "turn": data["turn"]}
        self.rules |= {f"actions.{name}": table for name, table in data.get("actions", {}).items()}
        self._read_board(data.get("board"))
        self.is_format_2, self.pieces = data.get("format") == 2, data.get("pieces", {})
        self.money = next(iter(data.get("money", {})), None)
        self._read_pieces()
        self._read_questions()
        self.groups = {name: _spaces_of(table) for name, table in data.get("spaces", {}).items()}
        self.effect, self.stop, self.passing, self.space_rules = (
            {},
            defaultdict(list),
            set(),
            defaultdict(dict),
        )
        for name, table in data.get("spaces", {}).items():
            self._read_spaces(name, table)
        self.faces, self.face_do, self.face_rules, self.source_rules = {}, {}, {}, {}
        self.decks, self.kept = tuple(data.get("decks", {})), set()
        for name, table in (data.get("dice", {}) | data.get("decks", {})).items():
            self._read_source(name, table)
        self.with_hands = {name for name in self.decks if "hand" in data["decks"][name]}
        self.with_hands |= {deck for deck, _ in self.kept}
        self.items = data.get("items", {})
        self.items_of = {kind: name for name, table in self.items.items() for kind in table["kinds"]}
        self.counters, self.actions = data.get("counters", {}) | self._purses(), data.get("actions", {})
        self.claims = {
            name: table
            for name, table in data.get("claims", {}).items()
            if table.keys() & {"always", "reachable"}
        }

    @property
    def defaults(self):
        return {name: readings[0] for name, readings in self.readings.items()}

    @property
    def unsettled(self):
        return tuple(name for name, readings in self.readings.items() if len(readings) > 1)

    def code(self, rule):
        if rule not in self._translated:
            self._translated[rule] = translate(
                self, self.rules[rule]["do"], rule, self.rules[rule].get("takes", ())
            )
        return self._translated[rule]

    def condition(self, text):
        if text not in self._translated:
            self._translated[text] = translate(self, text)
        return self._translated[text]

    def bind(self, action, arguments, keywords):
        return (*zip(self.actions[action].get("takes", ()), arguments, strict=False), *keywords.items())

    def keys_of(self, per):
        if isinstance(per, list):
            return range(per[0], per[1] + 1)
        return self.items[per]["kinds"] if per in self.items else self.groups[per]

    def all_pieces(self, seats):
        return [
            Piece(name, owner, index + 1)
            for name, table in self.pieces.items()
            for owner in (seats if "each" in table else [0])
            for index in range(table.get("each") or table["shared"])
        ]

    def _route_name(self, owner, players):
        names = self.data["board"].get("seats", {}).get(players, list(self.routes))
        is_own = owner and any("each" in table for table in self.pieces.values())
        return names[owner - 1] if is_own else next(iter(self.routes))

    def route(self, owner, players):
        if self.routes:
            return tuple(self.routes[self._route_name(owner, players)])
        first = self.spaces.index(self.start)
        return self.spaces[first:] + self.spaces[:first]

    def placed(self, piece, players):
        spaces = self.pieces[piece.table].get("placed", [])
        if spaces and self.routes:
            spaces = spaces[list(self.routes).index(self._route_name(piece.owner, players))]
        return spaces[piece.index - 1] if piece.index <= len(spaces) else self.route(piece.owner, players)[0]

    def steps_from_start(self):
        return _distances(self.start, self.exits)

    def _read_pieces(self):
        self.has_forks = not (self.is_track or self.is_loop or self.routes)
        self.has_one_piece_each = [table.get("each") for table in self.pieces.values()] == [1]
        self.goal_spaces = max((table.get("goal_spaces", 1) for table in self.pieces.values()), default=1)
        ends = [(route[0], route[-1]) for route in self.routes.values()] or [(self.start, self.goal)]
        self.havens = {space for pair in ends for space in pair[: 1 + (self.goal_spaces == 1)]}
        walked = nx.DiGraph(step for route in self.routes.values() for step in pairwise(route[1:-1]))
        on_a_ring = {space for cycle in nx.simple_cycles(walked) for space in cycle}
        self.has_ring = bool(self.routes) and all(route[1] in on_a_ring for route in self.routes.values())

    def _purses(self):
        table = self.data["money"][self.money] if self.money else {}
        ends, start = [0, table.get("total") or table.get("most")], table.get("start", 0)
        purses = {self.money: {"range": ends, "start": start}} if table else {}
        bank = {"range": ends, "shared": True, "start": lambda players: ends[1] - players * start}
        return purses | ({"bank": bank} if "total" in table else {})

    def distances_to(self, target):
        return _distances(target, self._entries)

    def behind(self, space):
        if space == self.start:
            return space
        if self.is_track:
            return space - 1
        if self.is_loop:
            return self.spaces[self.spaces.index(space) - 1]
        from_start = _distances(self.start, self.exits)
        neighbours = [near for near in self.back[space] + self.onward[space] if near != space]
        return min(neighbours, key=lambda near: from_start.get(near, len(self.spaces)), default=space)

    def _read_board(self, board):
        self.has_board, board = board is not None, board or {}
        self.is_track, self.is_loop = "track" in board, "loop" in board
        if routes := board.get("routes", {}):
            first = next(iter(routes.values()))
            board = {"start": first[0], "goal": first[-1], "one_way": list(routes.values())} | board
        self.routes = routes
        if self.is_loop:
            ring = board["loop"]
            ring = list(range(ring[0], ring[1] + 1)) if len(ring) == 2 else ring
            board = {"start": ring[0], "one_way": [[*ring, ring[0]]]} | board
        self.jumps = {label(origin): target for origin, target in board.get("jumps", {}).items()}
        self.goal_needs = board.get("goal_needs")
        self.onward, self.back, self.exits, self._entries = (defaultdict(list) for _ in range(4))
        if self.is_track:
            self.start, self.goal = board["track"]
            self.spaces = tuple(range(self.start, self.goal + 1))
            return
        self.start, self.goal = board.get("start"), board.get("goal")
        two_way, one_way = board.get("paths", []), board.get("one_way", [])
        self.spaces = tuple(dict.fromkeys(space for path in two_way + one_way for space in path))
        for here, there in (pair for path in two_way + one_way for pair in pairwise(path)):
            _link(self.onward, self.back, here, there)
            _link(self.exits, self._entries, here, there)
        for here, there in (pair for path in two_way for pair in pairwise(path)):
            _link(self.exits, self._entries, there, here)

    def _read_questions(self):
        self.readings = dict(STANDARD)
        one_piece = self.is_format_2 and self.has_board and not self.pieces
        for applies, more in (
            (self.is_format_2 and self.has_board, {"third_extra": ("again", "no_extra")}),
            (one_piece, _OF_ONE_PIECE),
            (one_piece and self.has_forks, _ON_PATHS),
            (one_piece and self.is_loop, {"jump_passes": ("no", "yes")}),
            (self.is_format_2, _OF_FORMAT_2),
            (self.pieces, _WITH_PIECES),
            (self.money, _WITH_MONEY),
        ):
            self.readings |= more if applies else {}
        if self.is_track or self.routes:
            self.readings["overshoot"] = ("stay", "win", "bounce")
        if self.routes:
            self.readings["occupied"] = ("share", "bump", "send_home", "return", "block")
        if self.has_ring:
            self.readings["before_start"] += ("wrap",)
        if self.pieces and self.has_forks:
            self.readings |= {"overshoot": ("stay", "win", "walk_on"), "dead_end": ("stop", "stay")}
        named = {name: list(t["readings"]) for name, t in self.data.get("questions", {}).items()}
        named |= self.data.get("rules", {})
        self.readings |= {name: (r,) if isinstance(r, str) else tuple(r) for name, r in named.items()}
        self.declared = [name for name in named if len(self.readings[name]) > 1]

    def _local_rules(self, name, table):
        rules = dict(table.get("rules", {}))
        for question, setting in rules.items():
            if isinstance(setting, list):
                rules[question] = own = f"{name}.{question}"
                self.readings[own] = tuple(setting)
                self.declared.append(own)
        return rules

    def _read_spaces(self, name, table):
        rules = self._local_rules(name, table)
        for space in _spaces_of(table):
            self.space_rules[space] |= rules
            if "do" in table:
                self.effect[space] = f"spaces.{name}"
                self.rules[f"spaces.{name}"] = table
            if table.get("stop"):
                self.stop[space].append("True" if table["stop"] is True else table["stop"])
            if table.get("passing"):
                self.passing.add(space)

    def _read_source(self, name, table):
        listed = table.get("faces", table.get("cards"))
        listed = Counter(listed) if isinstance(listed, list) else listed
        self.faces[name], self.source_rules[name] = {}, self._local_rules(name, table)
        for key, face in listed.items():
            face = face if isinstance(face, dict) else {"count": face}
            self.faces[name][label(key)] = face.get("count", 1)
            self.kept |= {(name, label(key))} if face.get("keep") else set()
            if "do" in face:
                rule = f"decks.{name}.cards.{key}" if name in self.decks else f"dice.{name}.faces.{key}"
                self.face_do[name, label(key)], self.rules[rule] = rule, face
            self.face_rules[name, label(key)] = self.source_rules[name] | self._local_rules(key, face)


def _spaces_of(table):
    return tuple(table["at"]) if isinstance(table["at"], list) else (table["at"],)


def _link(forward, backward, here, there):
    if there not in forward[here]:
        forward[here].append(there)
        backward[there].append(here)


def _distances(origin, neighbours):
    found, pending = {origin: 0}, deque([origin])
    while pending:
        for near in neighbours[space := pending.popleft()]:
            if near not in found:
                found[near] = found[space] + 1
                pending.append(near)
    return found
