import { total } from "./cart.js";

export function order(key, items) {
  return { key, cents: total(items) };
}
