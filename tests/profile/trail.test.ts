import { expect, test } from "vitest";
import { Shelf } from "../../www/profile/shelf.ts";
import { impliedRatings, Trail, trailKey } from "../../www/profile/trail.ts";
import { PLACE, storage } from "./storage.ts";

function opened(store) {
  const trail = new Trail(PLACE, () => store);
  trail.open();
  return trail;
}

test("nothing is read or written before it is opened", () => {
  let uses = 0;
  const store = storage();
  const trail = new Trail(PLACE, () => ++uses && store);
  trail.note(["viewed", "a"]);
  trail.sync(null);
  expect(uses).toBe(0);
  trail.open();
  expect(opened(store).steps).toEqual([["viewed", "a"]]);
});

test("a purchase outlasts views, of its own item and of many others", () => {
  const trail = opened(storage());
  trail.note(["bought", "a"]);
  trail.note(["viewed", "a"]);
  for (let item = 0; item < 100; item++) trail.note(["viewed", `v${item}`]);
  expect(trail.steps).toHaveLength(31);
  expect([trail.steps[0], trail.steps[30]]).toEqual([
    ["viewed", "v99"],
    ["bought", "a"],
  ]);
});

test("a purchase weighs most, and a view less as others follow", () => {
  const steps = [
    ["viewed", "new"],
    ["bought", "b"],
    ["viewed", "old"],
  ];
  expect(impliedRatings(steps, { min: 0, max: 10 })).toEqual([
    { item: "old", rating: 8, weight: expect.closeTo(0.27) },
    { item: "new", rating: 8, weight: 0.3 },
    { item: "b", rating: 8, weight: 1 },
  ]);
});

test("one tab does not bring back what another has erased", () => {
  const store = storage();
  const [first, second] = [opened(store), opened(store)];
  first.note(["viewed", "a"]);
  second.erase();
  first.note(["viewed", "b"]);
  expect(opened(store).steps).toEqual([["viewed", "b"]]);
});

test("it is no part of the profile, but goes when that is erased", () => {
  const store = storage();
  opened(store).note(["bought", "a"]);
  const shelf = new Shelf(PLACE, () => store);
  expect([shelf.readAll(), shelf.fault]).toEqual([[], null]);
  shelf.erase();
  expect({ ...store }).toEqual({});
});

test("damaged or full storage leaves it working", () => {
  expect(opened(storage({ [trailKey(PLACE)]: '[7,["viewed","a"],["stole","b"]]' })).steps).toEqual([["viewed", "a"]]);
  expect(opened(storage({ [trailKey(PLACE)]: "{" })).steps).toEqual([]);
  const trail = opened(storage({}, { keys: 0 }));
  for (const item of ["a", "b"]) trail.note(["viewed", item]);
  expect(trail.steps).toHaveLength(2);
});
