// Sends hand-ins as soon as they are chosen, or dropped anywhere on the page.

const handInForm = document.getElementById("hand-ins");

// A browser sends no part of a form if it cannot read one file, such as a folder. So each is read here first,
// and of a huge one only enough for it to be refused.
async function sendHandIns(files) {
  const readable = new DataTransfer();
  for (const file of files) {
    try {
      const start = await file.slice(0, Number(handInForm.dataset.mostBytes) + 1).arrayBuffer();
      readable.items.add(new File([start], file.name));
    } catch {
      handInForm.append(Object.assign(document.createElement("input"), { type: "hidden", name: "unreadable", value: file.name }));
    }
  }
  handInForm.elements.file.files = readable.files;
  handInForm.requestSubmit();
  handInForm.querySelectorAll("[name=unreadable]").forEach((field) => field.remove());
}

handInForm.elements.file.addEventListener("change", ({ target }) => target.files.length && sendHandIns([...target.files]));
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  sendHandIns([...event.dataTransfer.files]);
});
