// Keeps the screen on. The browser takes the lock away whenever the page is hidden.

let lock = null;

// Resolves to whether it is held.
export async function keepAwake() {
  if (lock && !lock.released) return true;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
  return Boolean(lock);
}
