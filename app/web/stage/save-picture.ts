import { EVIDENCE, type Surface } from '../../../engine/protocol/surface.ts'
import { notifyOfError } from '../state/actions.ts'
import { getState } from '../state/store.ts'
import { tileOf } from './probe.ts'

const DENSITY = 2
const MARGIN = 24 * DENSITY
const LABEL = 26 * DENSITY

type Picture = { surface: Surface; canvas: HTMLCanvasElement }

async function capture(surface: Surface): Promise<Picture[]> {
  const drawing = tileOf(surface)?.querySelector<HTMLElement>('.tile-drawing')
  if (!drawing) return []
  const { domToCanvas } = await import('modern-screenshot')
  const size = { width: drawing.offsetWidth, height: drawing.offsetHeight }
  return [{ surface, canvas: await domToCanvas(drawing, { ...size, scale: DENSITY, style: { transform: 'none' } }) }]
}

/** Sites go in one row. Whole windows are wide, so they go two by two. */
function compose(pictures: Picture[], perRow: number): HTMLCanvasElement {
  const sheet = document.createElement('canvas')
  let [left, top, bottom, right] = [MARGIN, MARGIN, 0, 0]
  const placed = pictures.map((picture, index) => {
    if (index > 0 && index % perRow === 0) [left, top] = [MARGIN, bottom]
    const place = { ...picture, left, top }
    left += picture.canvas.width + MARGIN
    right = Math.max(right, left)
    bottom = Math.max(bottom, top + LABEL + picture.canvas.height + MARGIN)
    return place
  })
  Object.assign(sheet, { width: right, height: bottom })
  const context = sheet.getContext('2d') as CanvasRenderingContext2D
  const { backgroundColor, color, fontFamily } = getComputedStyle(document.body)
  context.fillStyle = backgroundColor
  context.fillRect(0, 0, right, bottom)
  Object.assign(context, { fillStyle: color, font: `500 ${13 * DENSITY}px ${fontFamily}`, textBaseline: 'top' })
  for (const { surface, canvas, ...at } of placed) {
    context.fillText(`${surface} (${EVIDENCE[surface]})`, at.left, at.top)
    context.drawImage(canvas, at.left, at.top + LABEL)
  }
  return sheet
}

async function save(surfaces: readonly Surface[]): Promise<void> {
  const { scene, view } = getState()
  const pictures = (await Promise.all(surfaces.map(capture))).flat()
  const single = pictures.length === 1 ? pictures[0] : undefined
  const canvas = single?.canvas ?? compose(pictures, view.isWindow ? 2 : 4)
  const png = await new Promise<Blob | null>(resolve => canvas.toBlob(resolve))
  if (!png) throw new Error('This frame is too large for the browser to save. Try `modstage render --format png`.')
  const words = [scene?.mod, scene?.story.name, single?.surface].join(' ').match(/[\p{L}\p{N}]+/gu) ?? ['frame']
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(png),
    download: `${words.join('-')}.png`,
  })
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

/** Downloads what these surfaces show, at twice their own size. */
export const savePicture = (surfaces: readonly Surface[]): void => void save(surfaces).catch(notifyOfError)
