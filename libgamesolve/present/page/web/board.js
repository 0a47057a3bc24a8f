// Draws a position. A move is made by clicking its spots in order.

const SMALLEST = 8; // a mark's letters, in pixels

function makeSvg(tag, parent, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

// Whether a label or a piece is in the middle of a spot. A whole cell or a small dot does not count.
function fills({ box, text }, spot) {
  const apart = (start, size) =>
    Math.abs(box[start] + box[size] / 2 - spot[start] - spot[size] / 2) / spot[size];
  const share = Math.max(box.width / spot.width, box.height / spot.height);
  return apart("x", "width") < 0.25 && apart("y", "height") < 0.25 &&
    (text || (share > 0.45 && share < 0.93));
}

class Board {
  constructor(svg, data, play) {
    Object.assign(this, { svg, shapes: data.shapes, box: data.box, play });
    const [left, top, width, height] = data.box;
    const margin = 12; // for the marks of spots at the edge
    svg.setAttribute("viewBox",
                     [left - margin, top - margin, width + 2 * margin, height + 2 * margin]);
    svg.style.maxWidth = `${Math.max(280, 1.3 * width)}px`;
    for (const name of ["picture", "last", "spots", "preview", "marks"]) {
      this[name] = makeSvg("g", svg, { class: name });
    }
    svg.addEventListener("click", (event) => {
      this.click(event.target.closest("[data-spot]")?.dataset.spot);
    });
    new ResizeObserver(() => this.edges && this.showSpots()).observe(svg);
  }

  // The library has escaped all text in its shapes.
  draw(layer, numbers) {
    layer.innerHTML = numbers.map((number) => this.shapes[number]).join("");
  }

  // `label` describes a move's result, or gives null if values are hidden.
  show({ node, side, left }, edges, last, label) {
    const numbers = [], runs = forSide(node.pictures, side);
    for (let i = 0; i < runs.length; i += 2) {
      for (let k = 0; k < runs[i + 1]; k++) numbers.push(runs[i] + k);
    }
    this.draw(this.picture, numbers.concat(left));
    const tinted = last?.from.outcome === "playing" && forSide(last.move.left, 0).length === 0;
    this.draw(this.last, tinted ? last.move.spots.slice(-1) : []);
    this.svg.setAttribute("aria-label", `The board: ${node.text}`);
    Object.assign(this, { edges, label, chosen: [] });
    this.highlight(null);
    this.showSpots();
  }

  highlight(edge) {
    this.draw(this.preview, edge ? edge.move.spots : []);
  }

  // The moves that begin with the spots clicked so far.
  candidates() {
    return this.edges.filter(({ move }) => move.spots.length > 0 &&
      this.chosen.every((spot, i) => move.spots[i] === spot));
  }

  click(spot) {
    this.chosen = spot === undefined ? [] : [...this.chosen, Number(spot)];
    const whole = this.candidates().find(({ move }) => move.spots.length === this.chosen.length);
    if (whole) {
      this.play(whole);
    } else {
      this.showSpots();
    }
  }

  showSpots() {
    const bests = new Map();
    for (const edge of this.candidates()) {
      const spot = edge.move.spots[this.chosen.length], rival = bests.get(spot);
      if (!rival || edge.best > rival.best || compare(edge.result, rival.result) > 0) {
        bests.set(spot, edge);
      }
    }
    this.draw(this.spots, [...this.chosen, ...bests.keys()]);
    this.marks.replaceChildren();
    const elements = [...this.spots.children];
    for (const element of elements.splice(0, this.chosen.length)) element.classList.add("chosen");
    const boxes = elements.map((element) => element.getBBox());
    const details = [...this.picture.querySelectorAll("text, circle, rect, polygon")]
      .map((element) => ({ box: element.getBBox(), text: element.tagName === "text" }));
    const pixel = 1 / (this.svg.getScreenCTM()?.a || 1);
    [...bests].forEach(([spot, edge], i) => {
      elements[i].dataset.spot = spot;
      const label = this.label(edge);
      if (label) {
        const busy = details.some((detail) => fills(detail, boxes[i]));
        this.mark(boxes[i], busy, label, edge.best, pixel, i % 2).dataset.spot = spot;
      }
    });
  }

  // A mark sits in the middle of its spot, or at the top if that would hide something.
  mark(box, busy, { kind, mark }, best, pixel, odd) {
    const ems = (text) => 0.68 * text.length + 0.55;
    // In a row of very narrow spots only the letter fits, and the list of moves has the rest.
    const narrow = box.height > 1.5 * box.width;
    if (narrow && /^[WLT]/.test(mark) && SMALLEST * pixel * ems(mark) > 1.1 * box.width) mark = mark[0];
    const letters = ems(mark);
    const size = Math.max(SMALLEST * pixel, Math.min(15 * pixel, box.width / letters, box.height / 2.2));
    const width = size * letters, height = 1.35 * size;
    const x = box.x + box.width / 2;
    let y = box.y + box.height / 2;
    if (busy || box.height > 2 * box.width) {
      y = box.height > 3 * height ? box.y + 0.65 * height : Math.max(box.y, this.box[1] + height / 3);
    }
    // Marks that are still too wide take turns above and below.
    if (odd && narrow && width > 1.1 * box.width) {
      y = 2 * box.y + box.height - y;
    }
    const group = makeSvg("g", this.marks, { class: `mark ${kind}${best ? " best" : ""}` });
    makeSvg("rect", group, { x: x - width / 2, y: y - height / 2, width, height, rx: height / 3,
                             "stroke-width": 1.2 * pixel });
    makeSvg("text", group, { x, y: y + 0.36 * size, "font-size": size }).textContent = mark;
    return group;
  }
}
