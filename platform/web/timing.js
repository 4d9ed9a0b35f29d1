// Drawing time on a console: the chart of all frames, and one frame's costs.
/** @import { Cost, Costs, FrameSummary } from "./protocol.js" */
import { find, make, part } from "./dom.js";

const chart = find("#chart", HTMLCanvasElement);

/**
 * A bar for each frame, and a line at each whole field. A mark above a bar says that the other recording's screen differs.
 * @param {FrameSummary[]} frames @param {FrameSummary[] | undefined} others @param {number} chosen an index
 */
export function drawChart(frames, others, chosen) {
  const width = (chart.width = Math.round(chart.clientWidth * devicePixelRatio));
  const height = (chart.height = Math.round(chart.clientHeight * devicePixelRatio));
  const context = chart.getContext("2d");
  if (!context || frames.length === 0) {
    return;
  }
  const style = getComputedStyle(chart);
  const use = (/** @type {string} */ color) => (context.fillStyle = style.getPropertyValue(color));
  const field = frames[0].fieldClocks;
  const top = 1.15 * Math.min(frames.reduce((most, frame) => Math.max(most, frame.clocks), field), 4 * field);
  const pitch = width / frames.length;
  const bar = (/** @type {number} */ index, /** @type {number} */ y, /** @type {number} */ length) => {
    const left = Math.floor(index * pitch);
    context.fillRect(left, y, Math.max(1, Math.floor((index + 1) * pitch) - left - (pitch >= 4 ? 1 : 0)), length);
  };
  frames.forEach((frame, index) => {
    use(["--one-field", "--one-field", "--two-fields"][Math.ceil(frame.clocks / frame.fieldClocks)] ?? "--over");
    bar(index, height, -Math.max(1, (height * frame.clocks) / top));
    if (others && others[index]?.hash !== frame.hash) {
      use("--differs");
      bar(index, 0, 4 * devicePixelRatio);
    }
  });
  use("--text");
  for (let clocks = field; clocks < top; clocks += field) {
    for (let x = 0; x < width; x += 8) {
      context.fillRect(x, Math.round(height * (1 - clocks / top)), 3, 1);
    }
  }
  context.fillRect(Math.floor((chosen + 0.5) * pitch), 0, devicePixelRatio, height);
}

/** @param {FrameSummary} frame @param {Costs} costs */
export function showCosts(frame, costs) {
  const milliseconds = (/** @type {number} */ clocks) => `${((1000 * clocks) / costs.clocksPerSecond).toFixed(2)} ms`;
  const row = (/** @type {Cost} */ { name, clocks }) =>
    make("tr", {}, make("th", { scope: "row" }, name),
      make("td", {}, make("meter", { max: Math.max(frame.clocks, 1), value: clocks, ariaLabel: name })),
      make("td", {}, milliseconds(clocks)));
  part("#frame-time").textContent = `${milliseconds(frame.clocks)}, ${Math.round((100 * frame.clocks) / frame.fieldClocks)}% of a field`;
  part("#frame-clocks").textContent = `${frame.clocks} CPU clocks, by a model of the GPU`;
  part("#time-parts").replaceChildren(...costs.parts.map(row));
  part("#time-groups").replaceChildren(...costs.groups.map(row));
}
