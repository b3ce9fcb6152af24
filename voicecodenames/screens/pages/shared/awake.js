// Nobody touches the screen in a spoken game, so it would dim. Browsers allow this only on the machine itself.

export function stayAwake() {
  const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}
