// Takes the place of the viewer's module of this name: the game is behind the page round the frame.

/**
 * @param {object} request
 * @returns {Promise<any>}
 */
export function send(request) {
  const { port1, port2 } = new MessageChannel();
  parent.postMessage(request, "*", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(JSON.parse(data));
    };
  });
}
