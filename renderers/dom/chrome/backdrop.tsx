import type { CSSProperties, ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { SiteBody } from '../site/site-body.tsx'
import { type Stage, useStage } from '../stage.ts'
import { glassStyle, groundStyle, whyNoGround } from '../theme/ground.ts'
import { whyDropped } from '../theme/palette.ts'

const STILL_BECAUSE = {
  motion: 'Reduce Motion is on, so the Shader shows its Svg',
  refused: 'The Shader is refused, so its Svg shows alone',
}

const sceneOf = ({ frame }: Stage): SiteFrame | undefined => frame.sites.find(site => site.region === 'backdrop')

/** For the window that holds a `WindowBackdrop`. */
export function glassOver(stage: Stage): CSSProperties | undefined {
  const scene = sceneOf(stage)
  return scene?.tree && glassStyle(scene.props.glass, stage.look)
}

export function Backdrop({ site }: { site: SiteFrame }): ReactNode {
  return (
    <div className="host-backdrop">
      <SiteBody site={site} />
    </div>
  )
}

/** What lies behind a whole window: a scene or a still ground. What the app would silently leave out is named over it. */
export function WindowBackdrop(): ReactNode {
  const stage = useStage()
  const { frame, look } = stage
  const scene = sceneOf(stage)
  const ground = frame.modTheme && groundStyle(frame.modTheme, look)
  const noPalette = look.palette && whyDropped(look.palette)
  const noGround = frame.modTheme && whyNoGround(frame.modTheme)
  const notes = [
    noPalette && `The app drops this palette: ${noPalette}`,
    noGround && `The app drops this ground: ${noGround}`,
    scene?.playback?.stillBecause && STILL_BECAUSE[scene.playback.stillBecause],
  ].filter(Boolean)
  return (
    <>
      {notes.length > 0 && (
        <div className="theme-notes">
          {notes.map(note => (
            <p key={note} className="stage-note is-tag">
              {note}
            </p>
          ))}
        </div>
      )}
      {ground && <div className="host-backdrop" style={ground} />}
      {scene && <Backdrop site={scene} />}
    </>
  )
}
