// Scenes from strangers must stay on this machine, and a folder may not be writable.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "support/workspace.h"

namespace parallax::test {
namespace {

// A socket on loopback that never answers, and knows whether anything called.
class Listener {
 public:
  Listener() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    EXPECT_TRUE(bind(socket_, generic, size) == 0 && listen(socket_, 16) == 0 &&
                getsockname(socket_, generic, &size) == 0);
    port_ = ntohs(address.sin_port);
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { close(socket_); }

  int port() const { return port_; }
  bool was_called() const { return close(accept(socket_, nullptr, nullptr)) == 0; }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  int port_ = 0;
};

TEST(Network, NoSceneSvgOrMediaFileOpensIt) {
  const Listener listener;
  const Workspace folder;
  ASSERT_EQ(folder.run(fmt::format("echo >/dev/tcp/127.0.0.1/{}", listener.port())).status, 0);
  ASSERT_TRUE(listener.was_called()) << "the listener must be able to notice a call";

  const std::string url = fmt::format("http://127.0.0.1:{}/a", listener.port());
  const std::string playlist =
      fmt::format("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}.mp3\n#EXT-X-ENDLIST\n", url);
  for (const char* name : {"list.m3u8", "list.mp3", "list.mp4", "list.jpg"}) folder.write(name, playlist);
  folder.write("concat.wav", fmt::format("ffconcat version 1.0\nfile '{}.wav'\n", url));
  folder.write("a.svg", fmt::format(R"(<?xml-stylesheet type="text/css" href="{0}.css"?>
      <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="4" height="4">
      <style>@import "{0}.css";</style><image width="4" height="4" xlink:href="{0}.png"/><use xlink:href="{0}.svg#a"/></svg>)",
                                    url));
  const auto render = [&](const std::string& keys) {
    folder.write("s.json", R"({"duration": 0.1, "size": [16, 16], )" + keys + "}");
    return folder.run("timeout 60 parallax render s.json -o x.mp4").status;
  };
  EXPECT_EQ(render(R"("layers": [{"image": "a.svg"}])"), 2);
  EXPECT_EQ(render(R"("layers": [{"color": "red"}])"), 0);
  for (const std::string& name : std::vector<std::string>{url + ".png", "list.jpg"}) {
    EXPECT_EQ(render(fmt::format(R"("layers": [{{"image": "{}"}}])", name)), 2) << name;
  }
  for (const std::string& name :
       std::vector<std::string>{url + ".mp3", "list.m3u8", "list.mp3", "concat.wav"}) {
    EXPECT_EQ(render(fmt::format(R"("audio": [{{"file": "{}"}}])", name)), 2) << name;
  }
  for (const std::string& name : std::vector<std::string>{url + ".mp4", "list.mp4"}) {
    EXPECT_EQ(folder.run("timeout 60 parallax diff x.mp4 " + name).status, 2) << name;
    EXPECT_EQ(folder.run("timeout 60 parallax join -o y.mp4 " + name).status, 2) << name;
  }
  EXPECT_FALSE(listener.was_called());
}

}  // namespace
}  // namespace parallax::test
