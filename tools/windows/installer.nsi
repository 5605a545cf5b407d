; Installs voidsail for one user. build.py defines VERSION, FILES, KILOBYTES and OUTPUT.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
; Skipping a file that cannot be written would leave a broken program.
AllowSkipFiles off
Name "voidsail ${VERSION}"
BrandingText " "
OutFile "${OUTPUT}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "voidsail"
VIAddVersionKey FileDescription "voidsail setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!include LogicLib.nsh
!include MUI2.nsh

; The firewall remembers a program by its path, so the path has no version.
!define FOLDER "$LOCALAPPDATA\Programs\voidsail"
!define PYTHON "$INSTDIR\program\pythonw.exe"
!define START "$INSTDIR\program\start.pyw"
!define ICON "$INSTDIR\program\voidsail.ico"
!define SHORTCUT "$SMPROGRAMS\voidsail.lnk"
!define EXTENSION "Software\Classes\.voidsail"
!define KIND "Software\Classes\voidsail.campaign"
!define APPS "Software\Microsoft\Windows\CurrentVersion\Uninstall\voidsail"

!define MUI_ICON "${FILES}/program/voidsail.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_LICENSEPAGE_TEXT_TOP "voidsail is installed for you alone, and brings all that it needs."
!insertmacro MUI_PAGE_LICENSE "${FILES}/licences/README.txt"
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "voidsail is installed"
!define MUI_FINISHPAGE_TEXT "Start it from the Start menu. It opens in your browser.$\n$\nYour campaigns are kept in $PROFILE\voidsail."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open voidsail now"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenShelf
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns stay in $PROFILE\voidsail."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The uninstaller needs its own copy of each function, with "un." before its name.
!macro Functions un
  ; Sets the error flag if any Python of ours runs, as Windows then lets nobody write to its DLL.
  Function ${un}CheckRunning
    ClearErrors
    ${If} ${FileExists} "$INSTDIR\program\python311.dll"
      FileOpen $0 "$INSTDIR\program\python311.dll" a
      ${If} $0 != ""
        FileClose $0
      ${EndIf}
    ${EndIf}
  FunctionEnd

  Function ${un}StopRunning
    Call ${un}CheckRunning
    IfErrors 0 stopped
    MessageBox MB_OKCANCEL|MB_ICONINFORMATION "voidsail is running, and will now be closed. All that you have played is saved." /SD IDOK IDCANCEL cancel
    stop:
      ; start.pyw waits for this event.
      System::Call 'kernel32::CreateEventW(p 0, i 1, i 0, w "voidsail-stop") p .r1'
      System::Call 'kernel32::SetEvent(p r1)'
      ${For} $2 1 80
        Sleep 250
        Call ${un}CheckRunning
        ${IfNot} ${Errors}
          ${ExitFor}
        ${EndIf}
      ${Next}
      System::Call 'kernel32::CloseHandle(p r1)'
      Call ${un}CheckRunning
      IfErrors 0 stopped
      MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "voidsail is still running, perhaps in a terminal. Close it, or restart the computer, and try again." /SD IDCANCEL IDRETRY stop
    cancel:
      Abort "voidsail is still running, so nothing was changed."
    stopped:
  FunctionEnd

  ; Removes the folder on the stack, but for any campaign that was saved in it.
  Function ${un}RemoveFolder
    Exch $0
    Push $1
    Push $2
    FindFirst $1 $2 "$0\*"
    ${DoWhile} $2 != ""
      StrCpy $3 $2 "" -9
      ${If} $2 != "."
      ${AndIf} $2 != ".."
      ${AndIf} $3 != ".voidsail"
        ${If} ${FileExists} "$0\$2\*.*"
          Push "$0\$2"
          Call ${un}RemoveFolder
        ${Else}
          Delete "$0\$2"
        ${EndIf}
      ${EndIf}
      FindNext $1 $2
    ${Loop}
    FindClose $1
    RMDir $0
    Pop $2
    Pop $1
    Pop $0
  FunctionEnd

  Function ${un}RemoveProgram
    Call ${un}StopRunning
    Push "$INSTDIR\program"
    Call ${un}RemoveFolder
    Push "$INSTDIR\licences"
    Call ${un}RemoveFolder
  FunctionEnd

  Function ${un}TellExplorer
    ; SHCNE_ASSOCCHANGED
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
  FunctionEnd
!macroend
!insertmacro Functions ""
!insertmacro Functions "un."

Function .onInit
  ; /D= could name a folder of the user's own, which an upgrade would then empty.
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Function OpenShelf
  ExecShell "" "${SHORTCUT}"
FunctionEnd

Section
  Call RemoveProgram
  SetOutPath $INSTDIR
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The shortcut starts in this folder. A browser inherits it, and would keep ours from being removed.
  SetOutPath $PROFILE
  CreateShortcut "${SHORTCUT}" "${PYTHON}" '"${START}"' "${ICON}" 0 "" "" "Run fantasy space voyages at the game table"

  WriteRegStr HKCU "${EXTENSION}" "" "voidsail.campaign"
  WriteRegStr HKCU "${KIND}" "" "voidsail campaign"
  WriteRegStr HKCU "${KIND}\DefaultIcon" "" "${ICON}"
  WriteRegStr HKCU "${KIND}\shell\open" FriendlyAppName "voidsail"
  WriteRegStr HKCU "${KIND}\shell\open\command" "" '"${PYTHON}" "${START}" "%1"'
  Call TellExplorer

  WriteRegStr HKCU "${APPS}" DisplayName "voidsail"
  WriteRegStr HKCU "${APPS}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APPS}" DisplayIcon "${ICON}"
  WriteRegStr HKCU "${APPS}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${APPS}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${APPS}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${APPS}" NoModify 1
  WriteRegDWORD HKCU "${APPS}" NoRepair 1
SectionEnd

Function un.onInit
  ; An uninstaller that was copied elsewhere would otherwise take that folder for ours.
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Section Uninstall
  Call un.RemoveProgram
  Delete "${SHORTCUT}"
  DeleteRegKey HKCU "${EXTENSION}"
  DeleteRegKey HKCU "${KIND}"
  DeleteRegKey HKCU "${APPS}"
  Call un.TellExplorer
  Delete "$INSTDIR\voidsail.cmd"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
SectionEnd
