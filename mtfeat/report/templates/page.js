// What the page's scripts share, and the buttons that copy a table. Users' text enters only as text nodes.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Writes a number with its sign, as in +0.29.
function signed(value, decimals) {
  const digits = Math.abs(value).toFixed(decimals);
  if (value > 0) return `+${digits}`;
  return value < 0 ? `−${digits}` : digits;
}

// Returns the class that colours a gain or a loss.
function tint(value) {
  if (value > 0) return "better";
  return value < 0 ? "worse" : "";
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is served over plain HTTP has no navigator.clipboard.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const status = button.parentElement.querySelector("[role=status]");
    const copied = await copy(button.dataset.copy);
    status.textContent = copied ? `Copied as ${button.dataset.format}.` : "The browser did not allow copying.";
  });
}
