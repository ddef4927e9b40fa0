// Calls between the page and a worker, in either direction. Every answer is [the error's name, the result].

const CHUNK_BYTES = 1 << 21; // large files cross in pieces of this size

function link(port, handlers) {
  const waiting = new Map();
  let count = 0;
  port.onmessage = async ({ data: { id, name, values, answer } }) => {
    if (answer) {
      waiting.get(id)(answer);
      return waiting.delete(id);
    }
    try {
      port.postMessage({ id, answer: ["", await handlers[name](...values)] });
    } catch (error) {
      if (error.name === "PythonError") console.error(error);
      port.postMessage({ id, answer: [error.name || "Error", String(error.message)] });
    }
  };
  return (name, values) =>
    new Promise((resolve) => {
      waiting.set(++count, resolve);
      port.postMessage({ id: count, name, values });
    });
}
