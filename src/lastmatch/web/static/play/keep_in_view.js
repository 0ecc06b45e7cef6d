// Scrolling to the parts of a board, which a dock may cover and frames of its own may hide.

const AIR = 4;

function around(nodes) {
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  const edge = (side, outermost) => outermost(...boxes.map((box) => box[side]));
  return { top: edge("top", Math.min), bottom: edge("bottom", Math.max), left: edge("left", Math.min), right: edge("right", Math.max) };
}

// If not everything fits, the top and the right win: that is where a queen stands.
const downwards = (box, frame) => Math.min(box.top - frame.top - AIR, Math.max(0, box.bottom - frame.bottom + AIR));
const rightwards = (box, frame) => Math.max(box.right - frame.right + AIR, Math.min(0, box.left - frame.left - AIR));

/** Scroll the frames inside `surface`, but not the page, as little as will show these cells. */
export function scrollFrames(surface, cells) {
  for (let frame = cells[0]?.parentElement; frame && frame !== surface; frame = frame.parentElement) {
    const [box, { top, right, bottom, left }, style] = [around(cells), frame.getBoundingClientRect(), getComputedStyle(frame)];
    const room = { top, right, bottom: bottom - (parseFloat(style.scrollPaddingBottom) || 0), left: left + (parseFloat(style.scrollPaddingLeft) || 0) };
    frame.scrollBy(rightwards(box, room), downwards(box, room));
  }
}

/** Scroll the page as little as will show each group of nodes above `dock`. The earlier groups win. */
export function scrollPage(dock, ...groups) {
  const room = { top: 0, bottom: innerHeight - dock.offsetHeight };
  for (const group of groups.reverse()) {
    const shown = group.filter((node) => node.offsetHeight > 0);
    if (!shown.length) continue;
    // A cell that its frame hides lies outside the board, and no scrolling of the page would show it.
    const [box, board] = [around(shown), dock.parentElement.getBoundingClientRect()];
    const foot = board.bottom - dock.offsetHeight;
    scrollBy(0, downwards({ top: Math.max(box.top, board.top), bottom: Math.min(box.bottom, foot) }, room));
  }
}
