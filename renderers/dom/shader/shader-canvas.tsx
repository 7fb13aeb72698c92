import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import type { Playback, ShaderProgram } from '../../../engine/protocol/shader.ts'
import { useStage } from '../stage.ts'
import { Projector } from './projector.ts'

const draws = new WeakMap<Element, () => Promise<void>>()

/** Resolves once each shader under `root` shows its frame, over its Svg as that now is. */
export const whenShadersDrawn = (root: Element): Promise<unknown> =>
  Promise.all(Array.from(root.querySelectorAll('.shader-canvas'), canvas => draws.get(canvas)?.()))

function Canvas({ program, playback }: { program: ShaderProgram; playback: Playback }): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null)
  const projector = useRef<Projector>(undefined)
  const [failure, setFailure] = useState<string>()
  useLayoutEffect(() => () => projector.current?.stop(), [])
  useLayoutEffect(() => {
    const canvas = ref.current
    if (!canvas) return
    const isFrozen = canvas.closest('[data-frozen]') !== null
    const draw = async () => {
      try {
        await (projector.current ??= new Projector(canvas, program, isFrozen)).update(playback)
      } catch (error) {
        setFailure(error instanceof Error ? error.message : String(error))
      }
    }
    // A picture is drawn once, when the page has its fonts and so its final size.
    if (isFrozen) draws.set(canvas, draw)
    else void draw()
  })
  if (!failure) return <canvas ref={ref} className="shader-canvas" />
  return (
    <div className="theme-notes">
      <p className="stage-note is-tag">The Shader is not played, and this is its Svg: {failure}</p>
    </div>
  )
}

/** Lies over the Svg of the Shader in this site, if that plays. */
export function ShaderCanvas({ site }: { site: string }): ReactNode {
  const { frame, isMeasuring } = useStage()
  const { program, playback } = frame.sites.find(({ id }) => id === site) ?? {}
  return program && playback && !isMeasuring && <Canvas key={program.digest} program={program} playback={playback} />
}
