/**
 * Does some work while no other tab does any. A page over plain http has no `navigator.locks`, but
 * IndexedDB runs one writing transaction at a time, and ends that of a tab that is closed.
 */
export async function inOneTab(work: () => Promise<void>, patienceMs: number): Promise<void> {
  let working = true;
  // If the lock cannot be had, as where storage is refused, the work is done without it.
  await new Promise((begin) => {
    setTimeout(begin, patienceMs);
    const opening = indexedDB.open("spider-lock");
    opening.onerror = begin;
    opening.onupgradeneeded = () => opening.result.createObjectStore("lock");
    opening.onsuccess = () => {
      const store = opening.result.transaction("lock", "readwrite").objectStore("lock");
      opening.result.close();
      // A transaction lasts for as long as it has a request to answer.
      const hold = (event: Event) => {
        begin(event);
        if (working) store.count().onsuccess = hold;
      };
      store.count().onsuccess = hold;
    };
  }).catch(() => {});
  try {
    await work();
  } finally {
    working = false;
  }
}
