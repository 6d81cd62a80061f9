// Says why the lab cannot start. Old browsers must be able to read this, so it is plain ES5.
if (
  !(
    typeof WebAssembly === "object" &&
    WebAssembly.Tag &&
    window.DecompressionStream &&
    [].toSorted &&
    CSS.supports("color", "color-mix(in srgb, red, blue)")
  )
) {
  document.getElementById("too-old").removeAttribute("hidden");
} else {
  // Modules have run by now, so an empty page means that the lab's code did not arrive.
  window.addEventListener("load", function explain() {
    var message = document.getElementById("not-loaded");
    if (message) message.hidden = !!document.getElementById("root").firstChild;
  });
}
