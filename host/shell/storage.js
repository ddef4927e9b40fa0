// The browser's own storage, which other local files may share. It holds no pupil's name.

const storage = new Promise((resolve, reject) => {
  const opening = indexedDB.open("dicebox");
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = reject;
});

// It is only a convenience, so a browser that refuses it is no error.
async function stored(action) {
  try {
    const asked = action((await storage).transaction("kept", "readwrite").objectStore("kept"));
    return await new Promise((resolve) => (asked.onsuccess = asked.onerror = () => resolve(asked.result)));
  } catch {
    return undefined;
  }
}

const recall = (key) => stored((kept) => kept.get(key));
const remember = (key, value) => stored((kept) => kept.put(value, key));
