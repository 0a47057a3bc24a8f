// Reads what data.c wrote, and puts results into words.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const OUTCOMES = [null, "playing", "win", "loss", "tie", "chance"];

function readNodes(data) {
  let place = 0;
  const next = () => {
    for (let number = 0, scale = 1; ; scale *= 32) {
      const digit = DIGITS.indexOf(data.nodes[place++]);
      number += (digit % 32) * scale;
      if (digit < 32) return number;
    }
  };
  const moves = data.moves.map(([name, passes, points, weight, spots, ...left]) => (
    { name, passes, points, weight, spots, left }));
  const nextPicture = () => {
    const runs = [];
    for (let first; (first = next()); ) runs.push(first - 1, next());
    return runs;
  };
  const nodes = data.positions.map((text) => ({ text, edges: [], via: null }));
  for (const node of nodes) {
    const state = next();
    node.outcome = OUTCOMES[state & 7];
    node.over = node.outcome !== "playing" && node.outcome !== "chance";
    node.cut = Boolean(state & 8);
    node.mover = (state >> 5) - 1;
    node.result = data.results[next()];
    node.pictures = state & 16 ? [nextPicture(), nextPicture()] : [nextPicture()];
    for (let count = next(); count > 0; count--) {
      const move = moves[next()], to = nodes[next()], worth = next();
      const edge = { move, from: node, to, result: data.results[worth >> 1], best: worth % 2 > 0 };
      node.edges.push(edge);
      if (to !== nodes[0]) to.via ??= edge;
    }
  }
  return nodes;
}

// Of a list that has an item for each side, or one for both.
const forSide = (list, side) => list[side] ?? list[0] ?? [];

// The nodes are in breadth-first order, so this is a shortest way.
function pathTo(node) {
  const path = [];
  for (; node.via; node = node.via.from) path.push(node.via);
  return path.reverse();
}

function make(tag, className, text) {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = text ?? "";
  return element;
}

const thousands = (number) => number.toLocaleString("en");
const counted = (number, one, many) => `${thousands(number)} ${number === 1 ? one : many}`;
const percent = (share, places) => `${(100 * share).toFixed(places)}%`;
const capital = (text) => text.replace(/^the /, "The ");

// A result counts the points still to come. Who wins depends on the mover's lead too.
function withLead(result, lead) {
  if (!("score" in result)) return result;
  const score = result.score + lead;
  return { value: ["loss", "tie", "win"][Math.sign(score) + 1], score };
}

// What a player stands to gain, without regard to distance.
function worth(result) {
  if ("probability" in result) return result.probability - result.loss_probability;
  return result.score ?? { win: 1, loss: -1 }[result.value] ?? 0;
}

// Positive if the mover prefers `a`.
function compare(a, b) {
  const sooner = (b.distance ?? 0) - (a.distance ?? 0);
  const ties = (a.value === "tie") - (b.value === "tie");
  return worth(a) - worth(b) || ties || (a.value === "loss" ? -sooner : sooner);
}

// A result in three lengths: `mark` for the board, `words` for a list, and its `kind` for colour.
function describe(result, puzzle) {
  const { value, distance, score } = result;
  if ("probability" in result) {
    const chance = result.probability;
    return { kind: "chance", mark: percent(chance, 0), words: `wins ${percent(chance, 1)}` };
  }
  const kind = value === "win" || value === "loss" ? value : "level";
  if (puzzle) {
    return value === "win"
      ? { kind, mark: `${distance ?? "✓"}`, words: distance ? `solves in ${distance}` : "solves" }
      : { kind, mark: "✕", words: "dead end" };
  }
  if (score) {
    const size = Math.abs(score);
    return { kind, mark: `${score > 0 ? "+" : "−"}${size}`, words: `${value} by ${size}` };
  }
  const letter = { win: "W", loss: "L", tie: "T", draw: "D", level: "=" }[value] ?? "?";
  return { kind, mark: letter + (distance ?? ""), words: distance ? `${value} in ${distance}` : value };
}

// The outlook of a position, as a sentence. `names` are the mover's and the other's.
function verdict(node, result, names, puzzle) {
  const { value, distance, score } = result;
  if (puzzle) {
    if (node.over) return "";
    if (value !== "win") return "It cannot be solved from here.";
    return `It can be solved${distance ? ` in ${counted(distance, "move", "moves")}` : ""}.`;
  }
  if ("probability" in result && !node.over) {
    return `The chances: ${percent(result.probability, 1)} for ${names[0]}, ` +
      `${percent(result.loss_probability, 1)} for ${names[1]}.`;
  }
  let how = distance ? ` in ${counted(distance, "ply", "plies")}` : "";
  if (score) how = ` by ${counted(Math.abs(score), "point", "points")}`;
  const ending = node.over && !("score" in result) ? node.outcome : value;
  if (ending === "win" || ending === "loss") {
    const winner = names[ending === "win" ? 0 : 1];
    const nim = "grundy" in result ? ` The nim-value is ${result.grundy}.` : "";
    return node.over ? `${capital(winner)} has won${how}.` : `${capital(winner)} wins${how}.${nim}`;
  }
  if (ending === "tie") return node.over ? "It is a tie." : `Best play ends in a tie${how}.`;
  return ending === "draw" ? "It is a draw: best play never ends." : "Neither side can force a win.";
}
