import { useEffect, useState } from 'react'
import { stopArm } from '../../backend/arm.ts'

/** Whether the pane fills the screen. */
export function useAudience(): [boolean, (isOn: boolean) => void] {
  const [isOn, setOn] = useState(false)
  useEffect(() => {
    if (!isOn) return undefined
    // A browser spends Escape on leaving the full screen, and the page never sees the key.
    const onChange = (): void => {
      if (document.fullscreenElement) return
      stopArm()
      setOn(false)
    }
    document.addEventListener('fullscreenchange', onChange)
    // Where it is refused, the view still fills the window.
    document.documentElement.requestFullscreen().catch(() => {})
    return () => {
      document.removeEventListener('fullscreenchange', onChange)
      if (document.fullscreenElement) void document.exitFullscreen()
      setOn(false)
    }
  }, [isOn])
  return [isOn, setOn]
}
