// A browser that can't read the modules would say "getting ready" for ever. This is ES5, so that any can run it.

(function () {
  var recent =
    "replaceChildren" in Element.prototype &&
    "HTMLDialogElement" in window &&
    CSS.supports("selector(:not(a, b))");
  if (recent) return;
  var page = document.documentElement;
  var message = document.createElement("p");
  message.textContent = document.body.getAttribute("data-too-old");
  message.style.cssText = "padding: 10%; color: #f5f2ea; font: 4vmin sans-serif; text-align: center";
  var body = document.createElement("body");
  body.style.cssText = "display: block; border: 0; background: #0e131c";
  body.appendChild(message);
  page.replaceChild(body, document.body);
})();
