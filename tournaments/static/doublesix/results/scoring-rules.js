// Keeps a match's score, for a table's sheet and for the score pad, which both work offline.
//
// It knows no game: the site sends the `rules`, from `rules_for_script`. A test plays every game in
// the engine, and checks that this gives the same scores and the same ending.

const totals = (lines, sides = lines[0]) => sides.map((_, side) => lines.reduce((sum, line) => sum + line[side], 0));

function leaders(sums, rules) {
  const best = rules.lowest ? Math.min(...sums) : Math.max(...sums);
  return [...sums.keys()].filter((side) => sums[side] === best);
}

// Returns how the match stands after these lines. `ahead` lists the sides that share the best score.
export function standing(lines, rules, sides = lines[0]) {
  const sums = totals(lines, sides);
  const ahead = leaders(sums, rules);
  const isAtEnd = rules.hands ? lines.length >= rules.hands : rules.target > 0 && Math.max(...sums) >= rules.target;
  const overshoots = rules.exact && Math.max(...sums) > rules.target;
  const isImpossible = overshoots || (rules.exact && isAtEnd && ahead.length > 1);
  return { sums, ahead, isAtEnd, overshoots, isImpossible, isWon: isAtEnd && ahead.length === 1 };
}

// Nobody wins a game whose best score is shared.
export function gamesWon(games, rules, sides = games[0]) {
  const winners = games.map((game) => leaders(game, rules)).filter((best) => best.length === 1);
  return sides.map((_, side) => winners.filter(([winner]) => winner === side).length);
}

// Returns the line to add to `lines` for a hand's points. At six-love it may reset every score to 0.
export function lineFor(points, lines, rules) {
  const isWipe = rules.wipes && totals([...lines, points]).every(Boolean);
  return isWipe ? totals(lines, points).map((sum) => 0 - sum) : points;
}
