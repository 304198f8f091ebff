import { PolyLife } from "./element.js";

// A server that renders pages imports this too, and a page may have two copies of it.
if (globalThis.customElements && !customElements.get("poly-life")) customElements.define("poly-life", PolyLife);
