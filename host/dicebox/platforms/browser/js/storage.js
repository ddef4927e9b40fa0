// The browser's own storage, which every other local page can read. It holds no pupil's name and no file handle.

// Runs one request, and gives its result once it is committed. Fails if the browser refuses.
// Each has a connection of its own, as a browser may close one that stays open.
async function withStorage(name, action) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("kept", "readwrite");
    const request = action(transaction.objectStore("kept"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}
