// Where each rank's cards go, so that any hand fills its box and none is cut off.

/** @typedef {{x: number, y: number, width: number, height: number}} Cell */

const CARD_SHAPE = 1.4;
const SMALLEST_TARGET = 44;
const GAP = 4;
/** Over and under a row, for the chosen cards to rise into and for their tags. */
const ROW_MARGIN = 10;
const MOST_ROWS = 4;
/** How much shows of a card under the next, as a part of its width: its whole index, or less. */
const STEPS = [0.36, 0.22, 0.12];

/**
 * @param {number[]} counts the cards of each rank
 * @param {{width: number, height: number}} box
 * @returns {{cardWidth: number, step: number, cells: Cell[]}} a cell is what a finger can hit
 */
export function layOutHand(counts, box) {
  const rowCounts = Array.from({ length: Math.min(MOST_ROWS, counts.length || 1) }, (_, index) => index + 1);
  const layouts = rowCounts.flatMap((rows) => STEPS.map((step) => inRows(counts, box, rows, step)));
  return layouts.reduce((best, layout) => (merit(layout) > merit(best) ? layout : best));
}

/** Targets that a finger can hit come first. Then large cards, and a little size is worth giving for wider steps. @param {ReturnType<typeof inRows>} layout */
function merit({ cardWidth, step, cells }) {
  const isTappable = cells.every(({ width, height }) => Math.min(width, height) >= SMALLEST_TARGET);
  return cardWidth * (1 + 0.6 * step) * (isTappable ? 2 : 1);
}

/** @param {number[]} counts @param {{width: number, height: number}} box @param {number} rowCount @param {number} step */
function inRows(counts, box, rowCount, step) {
  const spans = counts.map((count) => 1 + step * (count - 1));
  const start = (/** @type {number} */ row) => Math.ceil((row * spans.length) / rowCount);
  const rows = Array.from({ length: rowCount }, (_, row) => spans.slice(start(row), start(row + 1)));
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number, 0);
  const height = box.height / rowCount;
  const widest = rows.map((row) => (box.width - GAP * row.length) / sum(row));
  const cardWidth = Math.max(0, Math.min((height - ROW_MARGIN) / CARD_SHAPE, ...widest));
  const cells = rows.flatMap((row, index) => {
    const spare = (box.width - cardWidth * sum(row)) / row.length;
    const margin = Math.min(spare, Math.max(cardWidth / 6, SMALLEST_TARGET + GAP - cardWidth));
    const widths = row.map((span) => cardWidth * span + margin);
    const left = (box.width - sum(widths)) / 2;
    return widths.map((width, place) => ({
      x: left + sum(widths.slice(0, place)),
      y: index * height,
      width,
      height,
    }));
  });
  return { cardWidth, step, cells };
}
