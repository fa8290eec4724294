// The picture of a graph. One that is too crowded for ids gets a close-up below it.

import { NONE } from "viewer/execution.js";
import { closeUpBoard, freeDirections, wholeBoard } from "viewer/graph_board.js";
import {
  drawGraphMarks,
  drawTree,
  drawWires,
  labelPorts,
  labelWeights,
  strokeEdge,
  thinned,
} from "viewer/graph_lines.js";
import { drawDelivery, drawMessages } from "viewer/messages.js";
import { drawDots, drawNodes, labelProcess } from "viewer/processes.js";
import { polyline } from "viewer/sketch.js";
import { trace } from "viewer/trace.js";

/** @import {Board} from "viewer/board.js" */
/** @import {Frame} from "viewer/cursor.js" */
/** @import {GraphLayout} from "viewer/network.js" */
/** @import {Point, Sketch} from "viewer/sketch.js" */

// The least distance between two processes, in pixels, at which they show their ids, and their
// messages' contents.
const ROOM_FOR_ID = 40;
const ROOM_FOR_BODIES = 60;
const MOST_LABELLED_CHANNELS = 30;

/**
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 */
function labelProcesses(sketch, board, frame) {
  for (const { process, point } of board.places) {
    const directions = freeDirections(board, frame.execution.network, process, point);
    const spots = directions.slice(0, 6).map((away) => {
      const [x, y] = point.map((part, axis) => part + (board.radius + 5) * away[axis]);
      return { point: /** @type {Point} */ ([x, y]), away };
    });
    labelProcess(sketch, frame, process, spots);
  }
}

/**
 * Says whether the outputs describe a tree.
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 */
function drawBoard(sketch, board, frame) {
  const queues = [...frame.configuration.queues()];
  drawGraphMarks(sketch, board, frame);
  const hasTree = drawTree(sketch, board, frame);
  drawWires(sketch, board, frame);
  if (board.pitch < ROOM_FOR_ID) {
    for (const [message] of thinned(queues)) {
      strokeEdge(sketch, board, "wire busy", frame.execution.edge(message));
    }
    const shown = thinned(board.places).map(({ process }) => process);
    drawDots(sketch, frame, 0.8 * board.radius, shown, (process) => board.places[process].point);
    return hasTree;
  }
  drawDelivery(sketch, board, frame);
  drawNodes(sketch, frame, board);
  labelWeights(sketch, board, frame);
  labelPorts(sketch, board, frame);
  labelProcesses(sketch, board, frame);
  const channels = Math.min(queues.length, 2 * board.edges.length);
  const isLabelled = board.pitch >= ROOM_FOR_BODIES && channels <= MOST_LABELLED_CHANNELS;
  drawMessages(sketch, board, frame, isLabelled);
  return hasTree;
}

/**
 * Returns its boards.
 * @param {Sketch} sketch
 * @param {Frame} frame
 * @param {GraphLayout} layout
 */
export function drawGraph(sketch, frame, layout) {
  const { letter, bounds } = sketch;
  const { network } = frame.execution;
  // A task's inputs and outputs stand beside the names.
  const [side, above] = trace.task === undefined ? [3.6, 3.4] : [4.6, 4.4];
  const keyAt = bounds.bottom - 0.9 * letter;
  bounds.bottom -= 1.6 * letter;
  const [left, right] = [side * letter, bounds.right - side * letter];
  const [top, bottom] = [above * letter, bounds.bottom - above * letter];
  let boards = [wholeBoard(network, layout, { left, right, top, bottom }, letter)];
  if (boards[0].pitch < ROOM_FOR_ID) {
    const rule = Math.max(bounds.bottom - 12.5 * letter, 0.55 * bounds.bottom);
    const overview = {
      left: letter,
      right: bounds.right - letter,
      top: letter,
      bottom: rule - letter,
    };
    const near = { left, right, top: rule + 2.8 * letter, bottom: bounds.bottom - 2.6 * letter };
    boards = [wholeBoard(network, layout, overview, letter), closeUpBoard(frame, near, letter)];
    const degree = network.endsAt(frame.focus === NONE ? 0 : frame.focus).length;
    const shown = boards[1].edges.length;
    const words = shown < degree ? `close-up: ${shown} of ${degree} edges` : "close-up";
    sketch.stroke("lifeline", polyline([0, rule], [bounds.right, rule]));
    sketch.label([words], [4, rule + letter], [1, 0], { class: "position" });
  }
  const [hasTree] = boards.map((board) => drawBoard(sketch, board, frame));
  const key = [
    "small: ports",
    layout.weights && "boxed: weights",
    hasTree && "green: output ports",
  ];
  bounds.bottom += 1.6 * letter;
  sketch.label([key.filter(Boolean).join(" · ")], [bounds.right / 2, keyAt], [0, 0], {
    class: "position legend",
  });
  return boards.filter(({ pitch }) => pitch >= ROOM_FOR_ID);
}
