import { expect, test } from 'vitest'
import { keyName } from '../../../renderers/shared/key-name.ts'
import { createWheelTicks } from '../../../renderers/shared/wheel-ticks.ts'

test.each([
  ['Windows', { deltaY: 100, wheelDeltaY: -120 }, 1],
  ['Linux', { deltaY: -53, wheelDeltaY: 120 }, -1],
  ['macOS', { deltaY: 4.000244140625, wheelDeltaY: -120 }, 1],
  ['Firefox, in lines', { deltaY: 3, deltaMode: 1 }, 1],
  ['two notches in one event', { deltaY: 200, wheelDeltaY: -240 }, 2],
])('a notch is one row: %s', (_, event, by) => {
  expect(createWheelTicks()({ deltaMode: 0, ...event }, 16)).toBe(by)
})

test("a trackpad's deltas add up by row height, and start afresh when it turns round", () => {
  const ticks = createWheelTicks()
  const rows = [6, 6, 6, 14, 80, 15, -15, -1].map(deltaY =>
    ticks({ deltaY, deltaMode: 0, wheelDeltaY: -3 * deltaY }, 16),
  )
  expect(rows).toEqual([0, 0, 1, 1, 5, 0, 0, -1])
})

test.each([
  [{ key: 'Enter' }, 'return'],
  [{ key: 'Tab', shiftKey: true }, 'shift+tab'],
  [{ key: 'A', shiftKey: true }, 'A'],
  [{ key: ' ' }, 'space'],
  [{ key: 'x', ctrlKey: true }, 'ctrl+x'],
  [{ key: '∫', code: 'KeyB', altKey: true }, 'alt+b'],
  [{ key: '@', ctrlKey: true, altKey: true }, '@'],
  [{ key: 'c', metaKey: true }, undefined],
  [{ key: 'Enter', isComposing: true }, undefined],
  [{ key: 'Shift', shiftKey: true }, undefined],
])('%j is named %s', (event, name) => expect(keyName(event)).toBe(name))
