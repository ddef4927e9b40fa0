// The browser's own storage, which every other local page can read. It holds no pupil's name and no file handle.

const storage = new Promise((resolve, reject) => {
  const opening = indexedDB.open("dicebox");
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = reject;
});

// It is only a convenience, so a browser that refuses it is no error.
async function withStorage(action) {
  try {
    const transaction = (await storage).transaction("kept", "readwrite");
    const request = action(transaction.objectStore("kept"));
    return await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = () => resolve(request.result)));
  } catch {
    return undefined;
  }
}

const recall = (key) => withStorage((store) => store.get(key));
const remember = (key, value) => withStorage((store) => store.put(value, key));
const forget = (key) => withStorage((store) => store.delete(key));
