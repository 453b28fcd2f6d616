// What 2.0.0 kept in this browser. It is sent to savecards once, to become parties, and is left here as it was.

import { inStorage } from "./held.js";
import { post } from "./server.js";

const SENT = "savecards.sent";

// What came of it, or null if there was nothing to send.
export async function sendWhatWasKept() {
  const texts = {};
  inStorage((storage) => {
    for (const name of storage.getItem(SENT) ? [] : ["party", "settings", "earlier"]) {
      const text = storage.getItem(`savecards.${name}`);
      if (text !== null) texts[name] = text;
    }
  });
  if (!texts.party && !texts.earlier) return null;
  const uploads = await keptUploads();
  const files = uploads.map(({ name, bytes }) => new File([bytes], name));
  const arrival = await post("from-browser", { ...texts, keys: uploads.map(({ key }) => key), files });
  inStorage((storage) => storage.setItem(SENT, "yes"));
  return arrival;
}

function keptUploads() {
  return new Promise((resolve) => {
    const opening = indexedDB.open("savecards");
    opening.onupgradeneeded = () => opening.transaction.abort(); // there were none, and this would make the database
    opening.onerror = () => resolve([]);
    opening.onsuccess = () => {
      const request = opening.result.transaction("files").objectStore("files").getAll();
      request.onsuccess = () => resolve(request.result);
      request.onerror = opening.onerror;
      opening.result.close();
    };
  });
}
