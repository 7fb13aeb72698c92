type WheelDelta = { deltaY: number; deltaMode: number; wheelDeltaY?: number }

/** Browsers report each notch of a mouse wheel as a legacy `wheelDeltaY` of 120, whatever they scroll by. */
const LEGACY_NOTCH = 120
/** Windows and Linux scroll a notch by 53 to 120 pixels. */
const SMALLEST_NOTCH = 50
/** macOS scrolls a slow notch by this odd figure, which a trackpad never sends. */
const MAC_NOTCH = 4.000244140625

function notches({ deltaY, deltaMode, wheelDeltaY }: WheelDelta): number {
  if (deltaMode !== 0 || deltaY % MAC_NOTCH === 0) return 1
  if (Math.abs(deltaY) < SMALLEST_NOTCH) return 0
  // An event made by a script has no legacy delta.
  if (!wheelDeltaY || wheelDeltaY === deltaY) return 1
  // A trackpad's legacy delta is three times its pixels, and so is now and then a multiple of 120 by chance.
  const isTrackpad = wheelDeltaY % LEGACY_NOTCH !== 0 || wheelDeltaY === -3 * deltaY
  return isTrackpad ? 0 : Math.abs(wheelDeltaY) / LEGACY_NOTCH
}

/** Shift turns a mouse's wheel sideways, which some browsers still report in `deltaY`. */
export const sidewaysDelta = ({ deltaX, deltaY, deltaMode }: WheelDelta & { deltaX: number }): WheelDelta => ({
  deltaY: deltaX || deltaY,
  deltaMode,
})

/** Turns wheel events into rows: ±1 for a notch, and for a trackpad 0 until its deltas add up to a row's height. */
export function createWheelTicks(): (event: WheelDelta, rowHeight: number) => number {
  let pixels = 0
  return (event, rowHeight) => {
    if (event.deltaY === 0) return 0
    const direction = Math.sign(event.deltaY)
    const count = notches(event)
    if (count > 0 || Math.sign(pixels) !== direction) pixels = 0
    if (count > 0) return direction * count
    pixels += event.deltaY
    const rows = Math.trunc(pixels / rowHeight)
    pixels -= rows * rowHeight
    return rows || 0
  }
}
