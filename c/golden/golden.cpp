#include <psxworld/c/golden/golden.h>

#include <new>
#include <stdexcept>
#include <utility>

#include <psxworld/golden/pictures/golden_file.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/golden/recordings/recorder.hpp>
#include "c/gpu_handle.hpp"

namespace {

class FileRecording final : public psx_gpu::Recording {
public:
    FileRecording(psx::gpu::Gpu& gpu, const char* path) : recorder_(gpu, path) {}

    void finish() override { recorder_.finish(); }

private:
    psx::golden::Recorder recorder_;
};

/// No exception may reach a C caller.
psx_result guarded(psx_gpu* gpu, const auto& action) {
    if (gpu == nullptr) {
        return PSX_ERROR_ARGUMENT;
    }
    gpu->message.clear();
    try {
        try {
            return action();
        } catch (const std::logic_error& error) {
            gpu->message = error.what();
            return PSX_ERROR_STATE;
        } catch (const std::runtime_error& error) {
            gpu->message = error.what();
            return PSX_ERROR_FILE;
        }
    } catch (const std::bad_alloc&) {
        return PSX_ERROR_MEMORY;
    }
}

}  // namespace

psx_result psx_gpu_start_recording(psx_gpu* gpu, const char* path) {
    return guarded(gpu, [&] {
        if (path == nullptr) {
            return PSX_ERROR_ARGUMENT;
        }
        if (gpu->recording) {
            throw std::logic_error("the GPU is already recording");
        }
        gpu->recording = std::make_unique<FileRecording>(gpu->chip, path);
        return PSX_OK;
    });
}

psx_result psx_gpu_finish_recording(psx_gpu* gpu) {
    return guarded(gpu, [&] {
        if (!gpu->recording) {
            throw std::logic_error("the GPU is not recording");
        }
        std::exchange(gpu->recording, nullptr)->finish();
        return PSX_OK;
    });
}

psx_result psx_gpu_check_golden(psx_gpu* gpu, const char* path) {
    return guarded(gpu, [&] {
        if (path == nullptr) {
            return PSX_ERROR_ARGUMENT;
        }
        const auto result = psx::golden::check_golden_file(psx::golden::display_picture(gpu->chip), path);
        gpu->message = result.message;
        return result.passed ? PSX_OK : PSX_ERROR_GOLDEN;
    });
}

const char* psx_gpu_message(const psx_gpu* gpu) { return gpu != nullptr ? gpu->message.c_str() : ""; }
