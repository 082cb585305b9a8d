// The functions of kakera.h, and what their calls share.
using System;
using System.Runtime.InteropServices;
using System.Text;
#if KAKERA_PREFIXED_NAMES
using Material = Kakera.KakeraMaterial;
using Pose = Kakera.KakeraPose;
#endif

namespace Kakera
{
    public enum Result { Ok, Null, StructSize, ShortBuffer, Preset, Argument, Memory }

    public sealed class KakeraException : Exception
    {
        public KakeraException(Result code, string message) : base(message) { Code = code; }
        public Result Code { get; }
    }

    /// <summary>Once it is disposed, using it throws a KakeraException with the code Null.</summary>
    public abstract class Handle : SafeHandle
    {
        // The marshaller could make each handle, but a trimmer would remove the constructor that only it calls.
        internal Handle(IntPtr made) : base(IntPtr.Zero, true) { SetHandle(made); }
        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    internal static unsafe class Native
    {
#if KAKERA_INTERNAL || ((UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR)
        // The static library is linked into the game itself.
        const string Library = "__Internal";
#else
        // With its prefix, the name finds libkakera.dll on Windows, and not this binding's own Kakera.dll.
        const string Library = "libkakera";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        internal static void Check(Result result)
        {
            if (result != Result.Ok) throw new KakeraException(result, Text(kakera_last_error()));
        }

        internal static T Live<T>(T handle) where T : Handle
        {
            if (handle == null || handle.IsClosed)
                throw new KakeraException(Result.Null, "The " + typeof(T).Name + " is null or has been disposed.");
            return handle;
        }

        internal static string Text(IntPtr utf8)
        {
            int length = 0;
            while (((byte*)utf8)[length] != 0) ++length;
            return Encoding.UTF8.GetString((byte*)utf8, length);
        }

        internal enum NameList { Actors, Anchors, Points, Textures, Warnings, Events, Parameters, Models, Sounds, SoundFiles }

        internal struct RawParameter
        {
            public int Size;
            public ParameterType Type;
            public double Low, High;
            public IntPtr Value, Choices;
        }

        internal struct RawTexture { public int Size, Capture; public IntPtr Path; }

        internal struct RawStatus
        {
            public int Size, Finished;
            public double Duration;
            public int EventCount, ProblemCount, MeshCount, Reserved;
        }

        internal struct RawOptions
        {
            public int Size, HasSeed;
            public uint Seed;
            public float Aspect;
            public int ReducedMotion, OverrideCount, ShardsCount, Reserved;
            public Conventions* Conventions;
            public IntPtr* Overrides;
            public IntPtr* Shards;
        }

        internal struct RawEvent
        {
            public int Size, Copy;
            public double Time, Value;
            public Vec3 Position;
            public int Unscaled;
            public IntPtr Name, Actor;
            public int Sound;
            public float Volume, Pitch;
            public int Voice;
        }

        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr kakera_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_preset_load(byte[] bytes, UIntPtr size, out IntPtr preset);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void kakera_preset_free(IntPtr preset);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_preset_count(Preset preset, NameList list, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_preset_name(Preset preset, NameList list, int index, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_preset_texture(Preset preset, int index, ref RawTexture texture);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_preset_parameter(Preset preset, int index, ref RawParameter parameter);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_get_version(ref LibraryVersion version);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_conventions_for(TargetEngine engine, ref Conventions conventions);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_view_defaults(ref View view);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_view_look_at(ref View view, ref Vec3 target);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_view_snap(ref View view, ref Conventions conventions);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_create(Preset preset, ref RawOptions options, out IntPtr instance);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void kakera_instance_free(IntPtr instance);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_set_view(Instance instance, ref View view);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_set_anchor(Instance instance, int index, Vec2* pixel);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_set_point(Instance instance, int index, Point* point);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_set_hit(Instance instance, Vec3* position, Vec3* direction, float strength);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_set_floor(Instance instance, Vec3* position, Vec3* normal);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_advance(Instance instance, double game, double unscaled);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_seek(Instance instance, double game, double unscaled);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_skip(Instance instance);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_reset(Instance instance, uint* seed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_latches(Instance instance, double game, double unscaled, Moment* moments,
            int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_mesh(Instance instance, int index, ref MeshView mesh);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_status(Instance instance, ref RawStatus status);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_event(Instance instance, int index, ref RawEvent fired);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_feedback(Instance instance, ref Feedback feedback);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_problem(Instance instance, int index, out IntPtr message);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_shards(Instance instance, int actor, out IntPtr shards);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_bodies(Instance instance, int actor, Body* bodies, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_place_bodies(Instance instance, int actor, Pose* poses, int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_add_hit(Instance instance, ref Hit hit);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_hits(Instance instance, Hit* hits, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_remove_hits_after(Instance instance, double time);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_cast_ray(Instance instance, ref Vec3 origin, ref Vec3 direction,
            float maxDistance, ref RayHit hit);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_shard_state(Instance instance, int actor, int body, ref ShardState state);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_set_clip_time(Instance instance, int actor, double* seconds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_bones(Instance instance, int actor, IntPtr* names, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_instance_set_bones(Instance instance, int actor, Pose* poses, int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_frame_create(Instance instance, out IntPtr frame);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void kakera_frame_free(IntPtr frame);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_frame_update(Frame frame, ref View view, out int draws, out int actors);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_frame_draw(Frame frame, int index, ref Draw draw);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_frame_material(Frame frame, int draw, int index, ref Material material);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_frame_actor(Frame frame, int index, ref ActorState actor);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_frame_flatten(Frame frame, int draw, FlatVertex* vertices, int capacity, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_frame_bounds(Frame frame, out Vec3 low, out Vec3 high);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_pyramid_defaults(ref PyramidOptions options);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_break_mesh(ref MeshView mesh, ref PyramidOptions options, out IntPtr shards);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_break_shard(Shards whole, int index, ref PyramidOptions options, out IntPtr shards);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_shards_mesh(Shards shards, ref MeshView mesh, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void kakera_shards_free(IntPtr shards);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_shards_shard(Shards shards, int index, ref Shard shard);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_quantization_defaults(ref Quantization steps);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Result kakera_quantize(ref Pose pose, ref Quantization steps, ref View view, ref Hysteresis hysteresis,
            ref Conventions conventions, out Affine matrix);
    }
}
