// What this browser remembers. Every record carries a version, and storage may be switched off.

/** As a last argument: the record lasts as long as this tab, and no other tab sees it. */
export const THIS_TAB = "sessionStorage";

export function recall(key, version, fallback, store = "localStorage") {
  try {
    const record = JSON.parse(window[store].getItem(`lastmatch.${key}`));
    return record?.version === version ? record.value : fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, version, value, store = "localStorage") {
  try {
    window[store].setItem(`lastmatch.${key}`, JSON.stringify({ version, value }));
  } catch {
    // Playing on matters more than remembering.
  }
}

/** Change a record as it is now, which another tab may have written, and give the result. */
export function amend(key, version, fallback, change) {
  const value = change(recall(key, version, fallback));
  remember(key, version, value);
  return value;
}

/** Have `changed` called when another tab writes this record, or may have while this page lay in the history. */
export function watch(key, changed) {
  addEventListener("storage", (event) => [null, `lastmatch.${key}`].includes(event.key) && changed());
  addEventListener("pageshow", (event) => event.persisted && changed());
}
