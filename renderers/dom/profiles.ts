import type { Device } from '../../engine/protocol/frame.ts'
import { type GraphicalSurface, LARGE_TEXT_SCALE } from '../../engine/protocol/room.ts'
import { DESKTOP } from '../desktop/profile.ts'
import { MOBILE } from '../mobile/profile.ts'
import { VSCODE } from '../vscode/profile.ts'
import type { Profile, TextSize } from './profile.ts'

export const PROFILES: Record<GraphicalSurface, Profile> = { desktop: DESKTOP, vscode: VSCODE, mobile: MOBILE }

/** The width of a zero in the sans face: see the `size-adjust` in surface.css. */
const ZERO_EMS = 0.6036

export const hasLargeText = (surface: GraphicalSurface, device: Device): boolean =>
  surface === 'mobile' && device.largeText === true

/** Pixels: `[font size, line height]`. */
export function typeOf(surface: GraphicalSurface, device: Device, size: TextSize): [number, number] {
  const [fontSize, lineHeight] = PROFILES[surface].type[size]
  const scale = hasLargeText(surface, device) ? LARGE_TEXT_SCALE : 1
  return [fontSize * scale, Math.round(lineHeight * scale)]
}

/** How many unscaled pixels a frame widens by for each of `paneColumns`. */
export const pixelsPerColumn = (surface: GraphicalSurface): number => PROFILES[surface].type.body[0] * ZERO_EMS
