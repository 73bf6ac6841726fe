// Posts a large body. Unlike fetch, this can tell whether bytes are still flowing.
//
// It announces "sending" with {sent, total} in bytes, and with null once that is over.
import { announce } from "./dom.js";

/**
 * Gives up only when nothing has moved for `patience` milliseconds.
 * @param {URL} address
 * @param {string} json
 * @param {number} patience
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<Response>}
 */
export function transfer(address, json, patience, signal) {
  const request = new XMLHttpRequest();
  let timer = 0;
  /** @param {number} milliseconds */
  const wait = (milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), milliseconds);
  };
  request.upload.onprogress = ({ loaded, total }) => {
    // The last megabytes count as sent while they still wait in the network's buffers.
    wait(loaded < total ? patience : 3 * patience);
    announce("sending", { sent: loaded, total });
  };
  request.onprogress = () => wait(patience);
  signal?.addEventListener("abort", () => request.abort());
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      clearTimeout(timer);
      announce("sending", null);
      if (!request.status) return reject(new Error("The transfer broke off."));
      const lines = request.getAllResponseHeaders().matchAll(/^(.+?): (.*)$/gm);
      const headers = Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
      resolve(new Response(request.response, { status: request.status, headers }));
    };
    request.open("POST", address);
    request.responseType = "blob";
    request.setRequestHeader("Content-Type", "application/json");
    request.send(json);
    wait(patience);
  });
}
