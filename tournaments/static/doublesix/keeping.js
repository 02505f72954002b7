// The rules that whoever keeps a score must know, for a table's sheet and for the score card.
//
// `rules` has a `target` or a number of `hands`, and is `exact`, `wipes` or `lowest` where that holds.

export const totals = (lines, sides = lines[0]) =>
  sides.map((_, side) => lines.reduce((sum, line) => sum + line[side], 0));

export const reachesTarget = (sums, rules) => Math.max(...sums) >= rules.target;
export const overshoots = (sums, rules) => rules.exact && Math.max(...sums) > rules.target;

export function leaders(sums, rules) {
  const best = rules.lowest ? Math.min(...sums) : Math.max(...sums);
  return [...sums.keys()].filter((side) => sums[side] === best);
}

// Nobody wins a game whose best score is shared.
export function gamesWon(games, rules, sides = games[0]) {
  const winners = games.map((game) => leaders(game, rules)).filter((best) => best.length === 1);
  return sides.map((_, side) => winners.filter(([winner]) => winner === side).length);
}

// The line to write below `lines` for a hand's points. At six-love it may take every score back to 0.
export function lineFor(points, lines, rules) {
  const isWipe = rules.wipes && totals([...lines, points]).every(Boolean);
  return isWipe ? totals(lines, points).map((sum) => 0 - sum) : points;
}
