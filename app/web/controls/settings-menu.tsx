import type { ReactNode } from 'react'
import type { Device } from '../../../engine/protocol/frame.ts'
import { THEMES } from '../../../engine/protocol/surface.ts'
import { Entry, Row, Switch } from '../parts/field.tsx'
import { Tool } from '../parts/tool.tsx'
import { changeSetup, changeView, playStep, resize } from '../state/actions.ts'
import { clampSize, SEATS, type SizeName } from '../state/address.ts'
import { useStore } from '../state/store.ts'
import { ModOptions } from './mod-options.tsx'
import { PageTheme } from './page-theme.tsx'
import { PhoneSession } from './phone-session.tsx'

function SizeField({ name, label }: { name: SizeName; label: string }): ReactNode {
  const value = useStore(({ frames }) =>
    name === 'paneColumns' ? frames.desktop?.paneColumns : frames.terminal?.window[name],
  )
  return (
    <Row label={label}>
      <Entry
        type="number"
        value={String(value ?? '')}
        onCommit={text => Number(text) > 0 && resize({ [name]: clampSize(name, Number(text)) })}
      />
    </Row>
  )
}

function DeviceSwitch({ name, ...words }: { name: keyof Device; label: string; title: string }): ReactNode {
  const device = useStore(({ setup }) => setup.device)
  const ofStory = useStore(({ scene }) => scene?.story.device?.[name])
  return (
    <Switch
      {...words}
      isOn={device?.[name] ?? ofStory ?? false}
      onChange={isOn => changeSetup({ device: { ...device, [name]: isOn } })}
    />
  )
}

/** It is a step, so a recorded story keeps it. */
function ReduceMotion(): ReactNode {
  const playback = useStore(({ frames }) => frames.desktop?.sites.find(site => site.playback)?.playback)
  if (!playback) return null
  return (
    <fieldset>
      <legend>Desktop</legend>
      <Switch
        label="Reduce Motion"
        title="The Shader shows its Svg alone"
        isOn={playback.stillBecause === 'motion'}
        onChange={isMotionReduced => void playStep({ window: { isMotionReduced } })}
      />
    </fieldset>
  )
}

export function SettingsMenu(): ReactNode {
  const setup = useStore(state => state.setup)
  const story = useStore(({ scene }) => scene?.story)
  const { isActualSize, reloadsInPlace } = useStore(({ view }) => view)
  return (
    <>
      <Tool icon="sliders" label="Settings" popoverTarget="settings" />
      <div id="settings" className="menu settings" popover="auto" role="dialog" aria-label="Settings">
        <fieldset>
          <legend>Terminal</legend>
          <SizeField name="columns" label="Columns" />
          <SizeField name="rows" label="Rows" />
          <Switch
            label="Fullscreen"
            isOn={setup.fullscreen ?? story?.fullscreen ?? true}
            onChange={fullscreen => changeSetup({ fullscreen })}
          />
          <DeviceSwitch
            name="graphics"
            label="Graphics"
            title="A terminal that draws an Image's picture, and not its alt"
          />
          <DeviceSwitch name="hyperlinks" label="Hyperlinks" title="A terminal that has OSC 8 links" />
        </fieldset>
        <fieldset>
          <legend>Pane</legend>
          <SizeField name="paneColumns" label="Columns elsewhere" />
          <Row label="Seat" title="On each surface that has this seat">
            <select
              value={setup.seat ?? ''}
              onChange={({ target }) => changeSetup({ seat: SEATS.find(seat => seat === target.value) })}
            >
              <option value="">as asked</option>
              {SEATS.map(seat => (
                <option key={seat}>{seat}</option>
              ))}
            </select>
          </Row>
        </fieldset>
        <ReduceMotion />
        <fieldset>
          <legend>Phone</legend>
          <PhoneSession />
          <DeviceSwitch name="noFields" label="No Input or Select" title="An app that draws each as an empty Box" />
          <DeviceSwitch name="largeText" label="Large text" title="An accessibility text size" />
        </fieldset>
        <fieldset>
          <legend>Every surface</legend>
          <Row label="Theme">
            <select
              value={setup.theme ?? ''}
              onChange={({ target }) => changeSetup({ theme: THEMES.find(theme => theme === target.value) })}
            >
              <option value="">the story's</option>
              {THEMES.map(theme => (
                <option key={theme}>{theme}</option>
              ))}
            </select>
          </Row>
        </fieldset>
        <ModOptions />
        <fieldset>
          <legend>This page</legend>
          <Switch label="Actual size" isOn={isActualSize} onChange={isOn => changeView({ isActualSize: isOn })} />
          <Switch
            label="Reload in place"
            title="A save reloads the mod as Claude Code does, and replays nothing"
            isOn={reloadsInPlace}
            onChange={isOn => changeView({ reloadsInPlace: isOn })}
          />
          <PageTheme />
        </fieldset>
      </div>
    </>
  )
}
