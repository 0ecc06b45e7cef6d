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

/**
 * What a page is in the middle of. It outlasts a reload and a change of language, and ends with the tab.
 * `value` holds no words, and is empty unless it was saved about the same `subject`, such as the page's settings.
 */
export class Unfinished {
  constructor(page, ...subject) {
    [this.key, this.subject] = [`unfinished.${page}`, subject.join()];
    const kept = recall(this.key, 1, null, THIS_TAB);
    this.value = kept?.subject === this.subject ? kept.value : {};
  }

  save(changes) {
    Object.assign(this.value, changes);
    remember(this.key, 1, { subject: this.subject, value: this.value }, THIS_TAB);
  }

  clear() {
    this.value = {};
    this.save({});
  }
}
