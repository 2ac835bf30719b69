// All the code of a chapter's page, which the builder joins into one script.

import "../../bundle/katex/katex.js";
import "./chapter.js";

export { fieldOf } from "./field.js"; // for the tests, which type faster than a keyboard
