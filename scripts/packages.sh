# shellcheck shell=bash
# The Debian or Ubuntu packages that each task needs, and a function that installs the missing ones.
# The other scripts source this.

# shellcheck disable=SC2034
{
  build_packages=(
    g++ cmake make pkg-config
    libcli11-dev nlohmann-json3-dev libfmt-dev libxxhash-dev libhwy-dev
    libfreetype-dev libharfbuzz-dev libicu-dev libfontconfig-dev libxml2-dev fonts-roboto-unhinted fonts-symbola
    librsvg2-dev
    libisal-dev libwebp-dev libspng-dev libcsv-dev libglib2.0-dev
    liblcms2-dev libturbojpeg0-dev libexif-dev libstb-dev libdeflate-dev libimagequant-dev
    libpugixml-dev zlib1g-dev libzstd-dev
    libavcodec-dev libavformat-dev libavutil-dev libswscale-dev libswresample-dev libebur128-dev
  )
  test_packages=(libgtest-dev libgmock-dev libpixman-1-dev ffmpeg xxhash tiled python3-jsonschema groff-base)
  # What the tests of text draw with, and hold its layout to.
  test_packages+=(fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji fonts-inter-variable pango1.0-tools unicode-data)
  # Without it, the tests of the pages that parallax writes are skipped.
  browser_packages=(chromium)
  deb_packages=(dpkg-dev file)
  # Unpacked for tests/slurm/run, never installed.
  slurm_packages=(slurmctld slurmd slurm-client slurm-wlm-basic-plugins libhwloc15 libnuma1 libreadline8)
  sanitizer_packages=(clang libclang-rt-dev llvm)
  cross_packages=(g++-aarch64-linux-gnu qemu-user libstb-dev)
  lint_packages=(git clang-format clang-tidy shellcheck mypy)
}

install_packages() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu; assuming that you have installed the equivalents of: $*" >&2
    return
  fi
  local installed
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}
