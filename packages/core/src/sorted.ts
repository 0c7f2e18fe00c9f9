/** The index of the last item whose key is at most `target`, or 0 if there is none. Keys must ascend. */
export const lastAtOrBefore = <A>(items: ReadonlyArray<A>, key: (item: A) => number, target: number): number => {
  let low = 0
  let high = items.length - 1
  while (low < high) {
    const middle = (low + high + 1) >> 1
    if (key(items[middle] as A) <= target) low = middle
    else high = middle - 1
  }
  return low
}
