// Uncle Wiggily as a process.
//
//   boardproof fuzz uncle-wiggily --engine 'node examples/engines/wiggily.js'

const SETBACKS = [6, 23, 33, 43, 80, 90];
const CARDS = [[-3, 2], [-2, 2], [1, 5], [2, 4], [3, 3], [4, 3], [5, 3], [6, 2], [7, 4], [8, 4], [9, 4], [10, 8], [12, 2], [20, 1]];

let positions, next, winner, pile;

function land(piece, space, obeys) {
  if (obeys && space === 58) space = 83;
  else if (obeys && SETBACKS.includes(space)) space -= 3;
  const other = positions.findIndex((at, index) => index !== piece && at === space);
  positions[piece] = space;
  if (space > 0 && other >= 0) land(other, space - 1, true);
}

function play(card) {
  pile.splice(pile.indexOf(card), 1);
  const target = Math.max(positions[next - 1] + card, 0);
  // The rulebook does not say whether a backward card sets off a space. Here it does not.
  if (target <= 100) land(next - 1, target, card > 0);
  if (target === 100) winner = next;
  next = (next % positions.length) + 1;
}

function answer(message) {
  if ("new" in message) {
    [positions, next, winner, pile] = [Array(message.new.players).fill(0), 1, null, []];
  } else if ("turn" in message) {
    if (pile.length === 0) pile = CARDS.flatMap(([card, count]) => Array(count).fill(card));
    return { need: "verses", options: pile };
  } else {
    play(message.value);
  }
  return { state: { positions, next, winner } };
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
