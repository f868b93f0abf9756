// Fits the words of each of the host's screens, and gives the reveal's winners their entrance.
import { fitAll, onReshape } from "./fit.js";
import { on } from "./here.js";
import { celebrate, endEntrance } from "./reveal.js";

on("page", ({ how }) => {
  fitAll();
  celebrate(how === "asked");
});

onReshape(() => {
  endEntrance();
  fitAll();
});
