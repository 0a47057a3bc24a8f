// One game on a page: the moves played, the controls, the solver as an opponent, and links.

const SOLVER_MILLISECONDS = 450;

class Game {
  constructor(root) {
    this.root = root;
    this.data = JSON.parse(this.find("script[type='application/json']").textContent);
    this.nodes = readNodes(this.data);
    this.path = []; // the edges played, and beyond `depth` those that were taken back
    this.depth = 0;
    this.board = new Board(this.find(".board"), this.data, (edge) => this.play(edge));
    this.chart = new Chart(this.find(".chart"), this.nodes, this.data.puzzle, (node) => {
      this.follow(pathTo(node));
      this.find(".table").scrollIntoView({ block: "nearest" });
    });
    this.introduce();
    this.listen();
    root.classList.add("ready");
    this.render();
    this.readLink();
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  introduce() {
    const { id, summary, help, cut, puzzle } = this.data;
    if (id) this.root.id = id;
    this.root.classList.toggle("wide", this.data.box[2] > Math.max(900, 2 * this.data.box[3]));
    this.find(".summary").textContent = id ? "" : summary ?? "";
    this.find(".rules").hidden = !help;
    this.find(".rules p").textContent = help ?? "";
    this.find(".cut").hidden = !cut;
    this.find(".cut").textContent = `This page is cut ${counted(cut, "ply", "plies")} from its ` +
      "start. Its values are exact, but play stops there.";
    this.find(".overview").open = !id;
    this.find(".overview summary").textContent =
      `The ${counted(this.nodes.length, "position", "positions")} of this page, by value`;
    const choices = this.nodes.some((node) => node.outcome === "playing");
    this.find(".opponent").hidden = puzzle || !choices;
    const names = this.names(this.nodes[0], this.data.side), { side } = this.data;
    this.find("select").append(new Option("neither side", -1), new Option(names[1], 1 - side),
                               new Option(names[0], side));
  }

  listen() {
    const actions = {
      Home: () => this.restart(),
      ArrowLeft: () => this.back(),
      ArrowRight: () => (this.depth < this.path.length ? this.forward() : this.auto()),
      ArrowUp: () => this.pick(-1),
      ArrowDown: () => this.pick(1),
      Escape: () => this.board.click(),
    };
    for (const name of ["restart", "back", "forward", "auto"]) {
      this.find(`.${name}`).addEventListener("click", () => this[name]());
    }
    this.find(".values").addEventListener("change", () => this.resume());
    this.find("select").addEventListener("change", () => this.resume());
    // In someone else's page, the keys count only once the reader has come to the game.
    this.root.tabIndex = -1;
    (this.data.id ? this.root : document).addEventListener("keydown", (event) => {
      const scrolls = /Up|Down/.test(event.key) && !this.root.contains(event.target);
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (actions[event.key] && !scrolls && !modified && event.target.tagName !== "SELECT") {
        event.preventDefault();
        actions[event.key]();
      }
    });
    addEventListener("hashchange", () => this.readLink());
  }

  // The position after `depth` moves. `side` and `lead` are the mover's; `left` is the shapes that
  // the moves have left on the board.
  state(depth = this.depth) {
    let node = this.nodes[0], { side, lead } = this.data;
    const left = [...this.data.left];
    for (const { move, to } of this.path.slice(0, depth)) {
      left.push(...forSide(move.left, side));
      node = to;
      side ^= move.passes;
      lead = move.passes ? -(lead + move.points) : lead + move.points;
    }
    return { node, side, lead, left };
  }

  // The mover's name and the other's.
  names(node, side) {
    const mover = node.mover < 0 ? side : node.mover;
    return [this.data.players[mover], this.data.players[1 - mover]];
  }

  isAutomatic(depth) {
    const { node, side } = this.state(depth), solver = Number(this.find("select").value);
    return solver >= 0 && !node.over && (side === solver || node.outcome === "chance");
  }

  // A best move, or where luck moves, one by its weight.
  choose() {
    const { node } = this.state();
    const weight = (edge) => (node.outcome === "chance" ? edge.move.weight : Number(edge.best));
    let left = Math.random() * node.edges.reduce((sum, edge) => sum + weight(edge), 0);
    return node.edges.find((edge) => (left -= weight(edge)) < 0);
  }

  auto() {
    const edge = this.choose();
    if (edge) this.play(edge);
  }

  play(edge) {
    this.path.splice(this.depth, Infinity, edge);
    this.go(this.depth + 1, true);
  }

  follow(path) {
    this.path = path;
    this.go(path.length);
  }

  restart() {
    this.go(0, true);
  }

  // Against the solver, these two pass over its turns.
  back() {
    let depth = Math.max(this.depth - 1, 0);
    while (depth > 0 && this.isAutomatic(depth)) depth--;
    this.go(depth, true);
  }

  forward() {
    let depth = Math.min(this.depth + 1, this.path.length);
    while (depth < this.path.length && this.isAutomatic(depth)) depth++;
    this.go(depth, true);
  }

  resume() {
    this.go(this.depth, true);
  }

  go(depth, answers = false) {
    clearTimeout(this.timer);
    this.depth = depth;
    const waiting = answers && this.isAutomatic(depth) && this.state().node.edges.length > 0;
    if (waiting) this.timer = setTimeout(() => this.auto(), SOLVER_MILLISECONDS);
    this.render(waiting);
    try {
      history.replaceState(null, "", this.link());
    } catch {
      // A frame in a sandbox may not change its address; the link still shows it.
    }
  }

  pick(step) {
    const buttons = [...this.find(".moves").children];
    const place = buttons.indexOf(document.activeElement);
    buttons.at(place < 0 ? Math.min(step, 0) : (place + step) % buttons.length)?.focus();
  }

  link() {
    const names = this.path.slice(0, this.depth).map(({ move }) => encodeURIComponent(move.name));
    return `#${this.data.id ?? "moves"}=${names.join(",")}`;
  }

  // "#moves=a,b,c", or "#position=TEXT".
  readLink() {
    const [, key, value] = location.hash.match(/^#([\w-]+)=(.*)$/) ?? [];
    const { id } = this.data;
    if (id ? key !== id : key !== "moves" && key !== "position") return;
    const decode = (text) => new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get("");
    let path = [], node = this.nodes[0];
    if (key === "position" && !id) {
      const text = decode(value);
      node = this.nodes.find((other) => other.text === text);
      path = node ? pathTo(node) : [];
    } else {
      for (const name of value ? value.split(",").map(decode) : []) {
        const edge = node?.edges.find(({ move }) => move.name === name);
        if (edge) path.push(edge);
        node = edge?.to;
      }
    }
    this.follow(path);
    if (!node) this.find(".remark").textContent = "This page does not hold the linked position.";
    if (id) this.root.scrollIntoView();
  }

  render(waiting = false) {
    const state = this.state(), { node, side, lead } = state, { puzzle } = this.data;
    const shown = this.find(".values").checked, names = this.names(node, side);
    const luck = node.outcome === "chance";
    const total = node.edges.reduce((sum, edge) => sum + edge.move.weight, 0);
    const label = (edge) => (shown ? describe(withLead(edge.result, lead), puzzle) : null);
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const inList = this.find(".moves").contains(focused) || (this.wasInList && focused === this.root);

    this.find(".turn").textContent = this.turn(node, names, lead);
    this.find(".verdict").textContent =
      shown || node.over ? verdict(node, withLead(node.result, lead), names, puzzle) : "";
    this.find(".remark").textContent = this.remark(node, shown);
    this.board.show(state, waiting ? [] : node.edges, this.path[this.depth - 1],
                    luck ? () => null : label);
    this.find(".moves-heading").textContent = luck
      ? "What luck may bring" : `Moves${node.edges.length > 9 ? ` (${node.edges.length})` : ""}`;
    this.find(".moves").replaceChildren(
      ...node.edges.map((edge) => this.makeMove(edge, label(edge), luck && total, waiting)));
    this.find(".panel .key").textContent = this.key(node, shown, names[0]);
    this.renderHistory();
    this.find(".position").textContent = node.text;
    this.find(".link").href = this.link();
    this.find(".restart").disabled = this.find(".back").disabled = this.depth === 0;
    this.find(".forward").disabled = this.depth === this.path.length;
    this.find(".auto").disabled = !this.choose();
    this.find(".auto").textContent = luck ? "Throw" : "Best move";
    this.chart.show(shown ? node : null);

    // What had the focus may be gone, and the keys must go on working.
    this.wasInList = inList;
    if (focused && (inList || focused.disabled || !focused.isConnected)) {
      const first = inList && this.find(".moves button:enabled");
      (first || this.root).focus({ preventScroll: true });
    }
  }

  turn(node, [mover], lead) {
    if (this.data.puzzle) {
      const moves = counted(this.depth, "move", "moves");
      if (node.over) return `${node.outcome === "win" ? "Solved" : "Stuck"} after ${moves}.`;
      return this.depth ? `${moves} made.` : "Your move.";
    }
    if (node.over) return "The game is over.";
    const points = lead ? `, ${Math.abs(lead)} ${lead > 0 ? "ahead" : "behind"}` : "";
    return `${capital(mover)} to ${node.outcome === "chance" ? "throw" : "move"}${points}.`;
  }

  remark(node, shown) {
    if (node.cut) return "The game goes on, but this page stops here.";
    // Against the solver, the move worth a word is the reader's own last one.
    let depth = this.depth - 1;
    while (depth > 0 && this.isAutomatic(depth)) depth--;
    const edge = this.path[depth];
    if (shown && edge && edge.from.outcome === "playing" && !edge.best) {
      const { lead } = this.state(depth), name = edge.move.name;
      const [was, is] = [edge.from, edge].map(({ result }) => worth(withLead(result, lead)));
      if ("probability" in edge.result && is < was) return `${name} was not the best chance.`;
      if (was > 0 && is <= 0) {
        return `${name} threw away the ${this.data.puzzle ? "solution" : "win"}.`;
      }
      if (was === 0 && is < 0) return `${name} threw away a level game.`;
      if (is < was) return `${name} cost ${counted(was - is, "point", "points")}.`;
    }
    const again = this.path.slice(0, this.depth).some(({ from }) => from === node);
    return again && !("probability" in node.result) ? "This position has come round again." : "";
  }

  key(node, shown, mover) {
    if (!node.edges.length) return "None.";
    const spots = node.edges.reduce((most, { move }) => Math.max(most, move.spots.length), 0);
    const click = ["", "Click here or on the board.", "On the board, click a move's places in turn."];
    let marks = `W, L, T and D are a win, loss, tie and draw for ${mover}, in so many plies.`;
    if ("score" in node.result) marks = `A mark is the final margin for ${mover}.`;
    if ("probability" in node.result) marks = `The chances are those of ${mover}.`;
    if (this.data.puzzle) marks = "A mark counts the moves to the goal, that one included.";
    const star = node.outcome === "playing" ? "★ and a solid mark show the best." : "";
    return [click[Math.min(spots, 2)], ...(shown ? [marks, star] : [])].join(" ").trim();
  }

  makeMove(edge, label, total, waiting) {
    const button = make("button", `move ${label?.kind ?? ""}${label && edge.best ? " best" : ""}`);
    button.append(make("b", "name", edge.move.name));
    if (total) button.append(make("span", "odds", `${edge.move.weight} in ${thousands(total)}`));
    if (label) button.append(make("span", "value", label.words));
    button.disabled = waiting;
    button.addEventListener("click", () => this.play(edge));
    for (const [event, shown] of [["mouseenter", edge], ["mouseleave", null], ["blur", null]]) {
      button.addEventListener(event, () => this.board.highlight(shown));
    }
    button.addEventListener("focus", () => {
      if (button.matches(":focus-visible")) this.board.highlight(edge);
    });
    return button;
  }

  renderHistory() {
    const buttons = this.path.map(({ move }, i) => {
      const button = make("button", i < this.depth ? "played" : "undone", move.name);
      button.addEventListener("click", () => this.go(i + 1));
      return button;
    });
    buttons[this.depth - 1]?.setAttribute("aria-current", "step");
    this.find(".history").replaceChildren(...(buttons.length ? buttons : ["Nothing yet."]));
  }
}
