// A visit is one entry of the browser's history. Its settings are in the URL, and its timeline is kept beside that, so
// that a reload, Back and Forward all come back to the person's place.
import { EMPTY_TIMELINE, type Timeline } from '../../wire/timeline.ts'

export type Visit = { visit: string; timeline: Timeline }

const KEY = 'modstage-timeline-1 '

/** `randomUUID` is missing from a page that is served over plain HTTP. */
export const newVisit = (timeline = EMPTY_TIMELINE): Visit => ({
  visit: crypto.getRandomValues(new Uint32Array(4)).join('-'),
  timeline,
})

/** The visit that the browser's history stands at. */
export function currentVisit(): Visit {
  const { visit } = (history.state ?? {}) as { visit?: string }
  const kept = visit && sessionStorage.getItem(KEY + visit)
  return kept ? { visit, timeline: JSON.parse(kept) as Timeline } : newVisit()
}

export function keepVisit({ visit, timeline }: Visit): void {
  const keep = (): void => sessionStorage.setItem(KEY + visit, JSON.stringify(timeline))
  try {
    keep()
  } catch {
    // The store is full, and the visit on show matters most.
    sessionStorage.clear()
    keep()
  }
}
