// Numbers as text, as the build writes them.

function number(value, decimals) {
  const rounded = Number(Math.abs(value).toFixed(decimals));
  const [whole, fraction] = String(rounded).split(".");
  const sign = value < 0 && rounded ? "−" : "";
  return sign + whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/** `{w:2}` is `w` to two decimals, and `{w:+2}` adds it to a sum. */
export const fill = (template, values) =>
  template.replace(/\{(\w+):?(\+?)(\d?)\}/g, (_, name, added, decimals) => {
    if (typeof values[name] === "string") return values[name];
    const text = number(values[name], Number(decimals));
    if (!added) return text;
    return text.startsWith("−") ? `− ${text.slice(1)}` : `+ ${text}`;
  });
