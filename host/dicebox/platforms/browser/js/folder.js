// Lets Python list, read, add and remove files in the teacher's folder: see dicebox/platforms/browser/disk.py.
//
// The folder's handle is never stored. All file:// pages share one IndexedDB and one set of permissions,
// so any other local page could take the handle and read the pupils' names.

const folders = []; // each that the teacher has chosen. Python knows them by their place here
let draft = null; // the write that is under way

// The browser writes to a draft of its own, which is left behind unless it is closed or aborted.
async function withDraft(step) {
  try {
    await step();
  } catch (error) {
    await draft.abort().catch(() => {});
    throw error;
  }
}

const folderAccess = {
  async listFiles(number) {
    const listing = [];
    for await (const entry of folders[number].values()) {
      if (entry.kind !== "file" || !entry.name.includes(".sqlite")) continue;
      // One file that is locked, or has just gone, must not hide the others.
      const { size, lastModified } = await entry.getFile().catch(() => ({ size: -1, lastModified: 0 }));
      listing.push([entry.name, size, lastModified]);
    }
    return listing;
  },

  fileIn: async (number, name) => (await folders[number].getFileHandle(name)).getFile(),
  chunkOf: async (file, start) => new Uint8Array(await file.slice(start, start + CHUNK_BYTES).arrayBuffer()),

  async beginWrite(number, name) {
    draft = await (await folders[number].getFileHandle(name, { create: true })).createWritable();
  },

  writeChunk: (bytes) => withDraft(() => draft.write(bytes)),
  finishWrite: () => withDraft(() => draft.close()),

  async removeFile(number, name) {
    try {
      await folders[number].removeEntry(name);
    } catch (error) {
      if (error.name !== "NotFoundError") throw error;
      await folders[number].keys().next(); // fails too if it is the whole folder that has gone
    }
  },
};
