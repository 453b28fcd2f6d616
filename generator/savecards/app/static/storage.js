// What the browser keeps. The party is a JSON party file, which the commands read as it is.

const VERSION = 1;

export class StorageError extends Error {}

// Anything that this version can't read is moved aside, and never written over.
export function read(name) {
  const key = `savecards.${name}`;
  let text = null;
  try {
    text = localStorage.getItem(key);
    const kept = JSON.parse(text);
    if (text === null || kept.version === VERSION) return kept;
  } catch {
    if (text === null) return null;
  }
  localStorage.setItem(`${key}.unread.${Date.now()}`, text);
  localStorage.removeItem(key);
  return null;
}

export const asText = (content) => JSON.stringify({ version: VERSION, ...content }, null, 1);

export function write(name, content) {
  try {
    localStorage.setItem(`savecards.${name}`, asText(content));
  } catch {
    throw new StorageError();
  }
}

// Pictures and house rules are too large for localStorage.
function inFiles(mode, act) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new StorageError());
    const opening = indexedDB.open("savecards", VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "key" });
    opening.onerror = fail;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", mode);
      const request = act(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = fail;
      opening.result.close();
    };
  });
}

export async function readFiles() {
  const kept = await inFiles("readonly", (files) => files.getAll()).catch(() => []);
  return new Map(kept.map(({ key, name, bytes }) => [key, new File([bytes], name)]));
}

export async function writeFile(key, file) {
  const bytes = await file?.arrayBuffer();
  await inFiles("readwrite", (files) => (file ? files.put({ key, name: file.name, bytes }) : files.delete(key)));
}
