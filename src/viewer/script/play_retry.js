import { send } from "viewer/play_link.js";

// All in milliseconds.
const FIRST_PAUSE = 200;
const LONGEST_PAUSE = 2000;
const LATE = 4000;

/**
 * Sends the request again whenever it fails or is late, and takes the first answer. A request names
 * the step that it is about, so it does no harm if it arrives twice.
 * @param {object} request
 * @param {() => void} onTrouble Called once it has gone wrong twice.
 * @returns {Promise<any>}
 */
export function sendUntilAnswered(request, onTrouble) {
  return new Promise((resolve) => {
    let [attempts, timer, isAnswered] = [0, 0, false];
    const retryIn = (/** @type {number} */ pause) => {
      clearTimeout(timer);
      timer = isAnswered ? 0 : setTimeout(attempt, pause);
    };
    const take = (/** @type {unknown} */ answer) => {
      isAnswered = true;
      clearTimeout(timer);
      resolve(answer);
    };
    function attempt() {
      if (++attempts > 2) {
        onTrouble();
      }
      retryIn(attempts * LATE);
      send(request).then(take, () => retryIn(Math.min(attempts * FIRST_PAUSE, LONGEST_PAUSE)));
    }
    attempt();
  });
}
