// The structs of kakera.h, whose comments say what each value means. A flag is an int: 0 or 1.
// Engines have a Color, a Pose, a Material and an Event too. Defining KAKERA_PREFIXED_NAMES renames ours.
using System;
#if KAKERA_PREFIXED_NAMES
using Color = Kakera.KakeraColor;
using Pose = Kakera.KakeraPose;
#endif

namespace Kakera
{
    public struct Vec2 { public float X, Y; public Vec2(float x, float y) { X = x; Y = y; } }
    public struct Vec3 { public float X, Y, Z; public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; } }
    public struct Quat { public float X, Y, Z, W; public static Quat Identity => new Quat { W = 1 }; }
#if KAKERA_PREFIXED_NAMES
    public struct KakeraColor
#else
    public struct Color
#endif
    { public float R, G, B, A; }
#if KAKERA_PREFIXED_NAMES
    public struct KakeraPose
#else
    public struct Pose
#endif
    { public Vec3 Position; public Quat Rotation; public Vec3 Scale; }
    public struct Point { public Vec3 Position; public Quat Rotation; public Vec3 Velocity, Spin; }
    public unsafe struct Affine { public fixed float Rows[12]; }
    public struct Vertex { public Vec3 Position, Normal; public Vec2 Uv; public byte R, G, B, A; public int Piece; }
    public struct FlatVertex { public Vec3 Position; public Vec2 Uv; public Color Color; }
    public struct IndexRange { public int First, Count; }

    public enum Axes { RightHandedYUp, LeftHandedYUp, LeftHandedZUp }
    public enum Layer { World, UnderHud, OverHud }
    public enum Shading { Unlit, Lit, Glass }
    public enum Blend { Opaque, Alpha, Additive }
    public enum Wrap { Repeat, Mirror, Clamp }
    public enum TargetEngine { Godot, Three, Unity, Unreal }

    public struct Moment { public double Time; public int Unscaled; internal int Reserved; }

    public unsafe struct LibraryVersion
    {
        internal int Size;
        public int Major, Minor, Patch, PresetFormat;

        /// <summary>The release of the library that is running.</summary>
        public static LibraryVersion Current
        {
            get
            {
                var version = new LibraryVersion { Size = sizeof(LibraryVersion) };
                Native.Check(Native.kakera_get_version(ref version));
                return version;
            }
        }
    }

    public unsafe struct Conventions
    {
        internal int Size;
        public Axes Axes;
        public float UnitsPerMetre;
        public int Clockwise, FlipV, LinearColor;
        public int ZeroToOneDepth, ReversedDepth, HorizontalFov, PixelsFromBottom;

        public static Conventions Default => new Conventions { Size = sizeof(Conventions), UnitsPerMetre = 1 };

        public static Conventions For(TargetEngine engine)
        {
            Conventions conventions = Default;
            Native.Check(Native.kakera_conventions_for(engine, ref conventions));
            return conventions;
        }
    }

    /// <summary>Start from Default.</summary>
    public unsafe struct View
    {
        internal int Size;
        public Vec3 Position;
        public Quat Rotation;
        public float FovY, OrthoHeight;
        public Vec2 Viewport;
        public float PixelSize, SafeLeft, SafeTop, SafeRight, SafeBottom, Nearest, Farthest;

        public static View Default
        {
            get
            {
                var view = new View { Size = sizeof(View) };
                Native.Check(Native.kakera_view_defaults(ref view));
                return view;
            }
        }

        /// <summary>In Kakera's own axes.</summary>
        public void LookAt(Vec3 target) => Native.Check(Native.kakera_view_look_at(ref this, ref target));
        public void Snap(Conventions conventions) => Native.Check(Native.kakera_view_snap(ref this, ref conventions));
    }

#if KAKERA_PREFIXED_NAMES
    public struct KakeraEvent
#else
    public struct Event
#endif
    {
        public string Name, Actor;
        public int Copy;
        public double Time, Value;
        public Vec3 Position;
        public bool Unscaled;
        /// <summary>What to play now, as an index in Preset.GetSounds, or -1.</summary>
        public int Sound;
        /// <summary>They multiply its samples, and the rate at which they play.</summary>
        public float Volume, Pitch;
        /// <summary>The sound cuts off whatever this instance still plays on that voice.</summary>
        public int Voice;
    }

    /// <summary>How far a HUD anchor's widget swells, how many copies have reached it, and the sum of their values.</summary>
    public struct AnchorFeedback { public float Scale; public uint Arrivals; public double Paid; }

    /// <summary>What the game should do to its own camera, clock and HUD. The camera moves and turns in its own axes.</summary>
    public unsafe struct Feedback
    {
        internal int Size;
        public float FovOffset;
        public double TimeScale;
        public Vec3 CameraOffset;
        public Quat CameraTurn;
        public int AnchorCount;
        /// <summary>They live until the instance is next asked for feedback, or is disposed.</summary>
        public AnchorFeedback* Anchors;
    }

    /// <summary>What it points to lives until its frame is updated or disposed.</summary>
    public unsafe struct Draw
    {
        internal int Size;
        public int Actor;
        public ulong MeshId;
        public Layer Layer;
        public int DepthTest, DepthWrite;
        public Wrap Wrap;
        public Vec2 UvOffset;
        public fixed float ClipMatrix[16];
        public int MaterialCount, VertexCount, IndexCount, ChangedCount, RangeCount, PoseCount;
        public Vertex* Vertices;
        public int* Indices;
        public Vertex* Changed;
        public IndexRange* Ranges;
        public Affine* Poses;
        public Affine* SolidPoses;
        public Color* Tints;
        public float* ClipTimes;
        /// <summary>Frame.ClipOf gives it as a string.</summary>
        public IntPtr Clip;
        public double EyeDistance;
        /// <summary>Add it to a lit surface's emission, and to an unlit one's colour.</summary>
        public Color Glow;
    }

#if KAKERA_PREFIXED_NAMES
    public struct KakeraMaterial
#else
    public struct Material
#endif
    {
        internal int Size;
        public Shading Shading;
        public Blend Blend;
        public Color Color, Emissive;
        public int Texture, NormalTexture, MetalRoughnessTexture;
        public float Metallic, Roughness, Rim, AlphaCutoff;
        public int DoubleSided, Crisp;
        public int EmissiveTexture, OcclusionTexture, TransmissionTexture;
        public float EmissiveStrength, OcclusionStrength, Transmission, Ior, Thickness;
        public Color AttenuationColor;
        public float AttenuationDistance, Softness;
    }

    public struct ActorState
    {
        internal int Size;
        public int Actor, Copy, Visible;
        public Pose Pose;
        public Vec2 Screen;
        public float OverlayScale;
    }

    public unsafe struct Shard
    {
        internal int Size;
        public Vec3 Center;
        public float Volume;
        public int Fixed, HullCount;
        internal int Reserved;
        public Vec3* Hull;
    }

    public struct Body
    {
        internal int Size;
        public Pose Pose;
        public float Mass, Delay;
        public Vec3 Velocity, Spin;
    }

    /// <summary>One blow to the models that break at hits, in the world. A strength of 1 frees all within the radius.</summary>
    public struct Hit
    {
        internal int Size;
        public float Radius;
        public double Time;
        public Vec3 Position, Direction;
        public float Strength;
        internal int Reserved;
    }

    public struct RayHit
    {
        internal int Size, Found;
        /// <summary>The body is the copy times the number of shards, plus the shard.</summary>
        public int Actor, Body;
        public Vec3 Position, Normal;
        public float Distance;
    }

    public struct ShardState
    {
        internal int Size, LooseFlag;
        public Pose Pose;
        public bool Loose => LooseFlag != 0;
    }

    /// <summary>Set Margin, in degrees. Keep one for each object and camera.</summary>
    public struct Hysteresis
    {
        public float Margin;
        internal int HasShown;
        internal Vec3 Shown;
    }

    /// <summary>Pixel art for objects that the game moves itself. Start from Default.</summary>
    public unsafe struct Quantization
    {
        internal int Size;
        public float YawStep, PitchStep, RollStep;
        public int ViewSpace, Flatten, PixelSnap;

        public static Quantization Default
        {
            get
            {
                var steps = new Quantization { Size = sizeof(Quantization) };
                Native.Check(Native.kakera_quantization_defaults(ref steps));
                return steps;
            }
        }

        /// <summary>Rounds a copy of the game's pose, and returns the matrix to draw with.</summary>
        public Affine Apply(ref Pose pose, View view, ref Hysteresis hysteresis, Conventions conventions)
        {
            Affine matrix;
            Native.Check(Native.kakera_quantize(ref pose, ref this, ref view, ref hysteresis, ref conventions, out matrix));
            return matrix;
        }
    }
}
