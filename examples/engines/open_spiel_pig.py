"""An adapter for someone else's engine: Pig, from the `open-spiel` package.

boardproof fuzz examples/pig.toml --engine examples/engines/open_spiel_pig.py:Pig
"""

import pyspiel


class Pig:
    def new(self, players):
        # OpenSpiel calls a game a draw after `horizon` moves, which is no rule of Pig.
        self.game = pyspiel.load_game("pig", {"players": players, "horizon": 10**9}).new_initial_state()
        return self.state()

    def turn(self):
        self.mover = self.game.current_player()
        return self.need()

    def value(self, value):
        self.game.apply_action(self.actions()[value])
        in_turn = self.game.is_chance_node() or self.game.current_player() == self.mover
        return self.need() if in_turn else self.state()

    def actions(self):
        if self.game.is_chance_node():
            return {action + 1: action for action in self.game.legal_actions()}
        return {self.game.action_to_string(action): action for action in self.game.legal_actions()}

    def need(self):
        if list(self.actions()) == ["stop"]:  # enough to win, so there is nothing to decide
            return self.value("stop")
        return {"need": "die" if self.game.is_chance_node() else "action", "options": list(self.actions())}

    def state(self):
        scores = str(self.game).removeprefix("Scores:").partition(",")[0].split()
        winner = self.game.returns().index(1) + 1 if self.game.is_terminal() else None
        return {"state": {"score": scores, "next": self.game.current_player() + 1, "winner": winner}}
