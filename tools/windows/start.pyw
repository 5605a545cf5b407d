"""What the Start menu and a double click run: `voidsail desktop`, with no console."""

import _thread
import ctypes
import sys
import threading
import traceback
from ctypes import wintypes

FOREVER = 0xFFFFFFFF
ERROR_ICON = 0x10


def stop_for_the_installer():
    """Stop as if by Ctrl-C when installer.nsi sets this event, since Windows cannot replace files in use."""
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateEventW.restype = wintypes.HANDLE
    event = wintypes.HANDLE(kernel.CreateEventW(None, True, False, "voidsail-stop"))
    if kernel.WaitForSingleObject(event, wintypes.DWORD(FOREVER)) == 0:
        _thread.interrupt_main()


threading.Thread(target=stop_for_the_installer, daemon=True).start()
sys.argv.insert(1, "desktop")
try:
    from voidsail.cli import main

    main()
except Exception:
    text = f"voidsail has stopped. If this happens again, install it again.\n\n{traceback.format_exc(-3)}"
    ctypes.windll.user32.MessageBoxW(None, text, "voidsail", ERROR_ICON)
    sys.exit(1)
