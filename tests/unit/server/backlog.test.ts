import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Backlog } from '../../../app/server/backlog.ts'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

test('a job waits out every hold and runs once, unless it is dropped meanwhile', () => {
  const backlog = new Backlog()
  const [kept, dropped] = [vi.fn(), vi.fn()]
  backlog.add(dropped)
  for (let save = 0; save < 10; save++) {
    backlog.hold(300)
    backlog.add(kept)
    vi.advanceTimersByTime(200)
  }
  expect(kept).not.toHaveBeenCalled()

  backlog.drop(dropped)
  vi.advanceTimersByTime(1000)
  expect(kept).toHaveBeenCalledOnce()
  expect(dropped).not.toHaveBeenCalled()
})
