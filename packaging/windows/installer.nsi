; AutoK's per-user installer. builder/windows.py passes in the names in capitals.
Target ${TARGET}
SetCompressor /SOLID lzma
; Wide enough to see that the two programs hold the same Python modules.
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\AutoK"
!define CLASSES "Software\Classes"
!define PROJECT "AutoK.Project"

Name "AutoK"
OutFile "${INSTALLER}"
BrandingText "AutoK ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\AutoK"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "AutoK"
VIAddVersionKey /LANG=0 "FileDescription" "AutoK Setup"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "MIT License"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BANNER}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\autok.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(FilesStay)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; NSIS takes the language of Windows, or else the first.
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "Korean"

LangString Welcome ${LANG_ENGLISH} "AutoK finds the groups in a spreadsheet.$\n$\nIt will be installed for you only, so it needs no administrator rights and no internet connection. Any earlier version is replaced; your files and settings stay."
LangString Welcome ${LANG_KOREAN} "AutoK는 스프레드시트에서 그룹을 찾아 줍니다.$\n$\n현재 사용자용으로만 설치되므로 관리자 권한이나 인터넷 연결이 필요 없습니다. 이전 버전이 있으면 교체되며, 파일과 설정은 그대로 유지됩니다."
LangString FilesStay ${LANG_ENGLISH} "AutoK will be removed. Your tables, projects and reports will stay."
LangString FilesStay ${LANG_KOREAN} "AutoK를 제거합니다. 표, 프로젝트, 보고서는 그대로 남습니다."
LangString StillOpen ${LANG_ENGLISH} "AutoK is still open. Save your work, close it, then choose Retry."
LangString StillOpen ${LANG_KOREAN} "AutoK가 아직 실행 중입니다. 작업을 저장하고 AutoK를 닫은 다음 [다시 시도]를 누르세요."
LangString OldWindows ${LANG_ENGLISH} "AutoK needs 64-bit Windows 10 (version 1809) or newer."
LangString OldWindows ${LANG_KOREAN} "AutoK를 사용하려면 64비트 Windows 10(버전 1809) 이상이 필요합니다."
LangString ProjectType ${LANG_ENGLISH} "AutoK project"
LangString ProjectType ${LANG_KOREAN} "AutoK 프로젝트"

; A running program cannot be opened for writing. Going on would leave half an app.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro WaitUntilClosed "autok.exe"
  !insertmacro WaitUntilClosed "autok-cli.exe"
  ; Libraries left from an earlier version could be loaded in place of the new ones.
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r "${FILES}"
  ; The app starts in this folder, so it must not be the one that holds the programs.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\AutoK.lnk" "$INSTDIR\autok.exe"

  WriteRegStr HKCU "${CLASSES}\.autok" "" "${PROJECT}"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}" "" "$(ProjectType)"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}\DefaultIcon" "" "$INSTDIR\autok.exe,0"
  WriteRegStr HKCU "${CLASSES}\${PROJECT}\shell\open\command" "" '"$INSTDIR\autok.exe" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${LISTING}" "DisplayName" "AutoK"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\autok.exe,0"
  WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" ${SIZE_KB}
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section "Uninstall"
  !insertmacro WaitUntilClosed "autok.exe"
  !insertmacro WaitUntilClosed "autok-cli.exe"
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\AutoK.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.autok" ""
  ${If} $0 == "${PROJECT}"
    DeleteRegKey HKCU "${CLASSES}\.autok"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${PROJECT}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro AnnounceFileTypes
SectionEnd
