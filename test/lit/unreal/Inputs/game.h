// A header as a user of Unreal would write it.
#pragma once
#include <inlay/unreal.h>

#include <climits>
#include <vector>

#define GAME_API __attribute__((visibility("default")))

/** How it moves. */
UENUM(BlueprintType)
enum class EGait : uint8 {
  Walk UMETA(DisplayName = "On Foot"),
  Run UMETA(DisplayName = "Running", ToolTip = "Fast; 50% #1") = 4,
  MAX UMETA(Hidden),
};

UENUM(meta = (Bitflags, UseEnumValuesAsMaskValuesInEditor = "true"))
enum class EDamage : uint8 { Fire = 1,
                             Frost = 2 };

UENUM(Meta = (Bitflags))
enum class EBit { First,
                  Second };

/** The old way. */
UENUM()
namespace ETeam {
enum Type { Red,
            Blue };
} // namespace ETeam

USTRUCT(BlueprintType, Atomic)
struct GAME_API FStats {
  GENERATED_USTRUCT_BODY()

  UPROPERTY(EditAnywhere, meta = (ClampMin = "-0.5f", ClampMax = "+10", UIMin = "0"))
  float Armour = 1;
  int32 Unmarked = 0;

  /** Nested; with {odd} #text. */
  USTRUCT(meta = (ShortTooltip = "a; b"))
  struct FPart {
    UPROPERTY()
    int64 Id = 0;
  };
};

USTRUCT()
template <class T>
struct TRange {
  GENERATED_BODY();
  UPROPERTY(EditAnywhere)
  T Low{};
  T Unmarked{};

  UENUM()
  enum class EEnd { Open,
                    Closed };
};

UINTERFACE(MinimalAPI, Blueprintable)
class IUsable {
  GENERATED_BODY()

public:
  virtual ~IUsable() = default;
  UFUNCTION(BlueprintNativeEvent, BlueprintCallable, Category = "Use")
  bool Use(int32 Times);
  virtual bool Use_Implementation(int32) { return false; }
};

// clang-format off
UCLASS(Abstract, Config=Game, Transient, hidecategories=Object, HideCategories=(Input, "A|B"), ShowCategories(Lod),
       ClassGroup=(Custom), SparseClassDataType=Stats, meta=(BlueprintSpawnableComponent))
class GAME_API AActor : public UObject {
  // clang-format on
  GENERATED_BODY()

public:
  virtual int32 BeginPlay() { return 1; }
};

/**
 * The player's pawn.
 */
UCLASS(Blueprintable, NonTransient, DefaultConfig)
class GAME_API AHero : public IUsable, public AActor {
  GENERATED_BODY()

  UPROPERTY(VisibleAnywhere, BlueprintReadOnly, meta = (AllowPrivateAccess = "true"))
  class UWeapon* Weapon = nullptr;

public:
  int32 BeginPlay() override { return Super::BeginPlay() + 1; }

  /** Hit points. */
  UPROPERTY(EditDefaultsOnly, ReplicatedUsing = OnRep_Health, Setter, Getter, Category = Stats | Life,
            meta = (ClampMax = INT_MAX, ClampMin = "", EditCondition = "bAlive && !bGod"))
  int32 Health = 100;
  void SetHealth(int32 Value) { Health = Value < 0 ? 0 : Value; }
  UPROPERTY(EditAnywhere, GlobalConfig, Setter = "None", Category = "A", Category = "B")
  uint8 bAlive : 1 = true;
  UPROPERTY(SkipSerialization)
  TRange<int16> Range;
  UPROPERTY()
  float Speed_DEPRECATED = 0;
  int32 Unmarked = 0;

  UFUNCTION(BlueprintImplementableEvent, meta = (DisplayName = "On Hit"))
  int32 OnHit(float Damage);
  UFUNCTION(BlueprintNativeEvent)
  int32 Score(int32 Bonus) const;
  virtual int32 Score_Implementation(UPARAM(DisplayName = "Extra") int32 Bonus) const;
  UFUNCTION(Server, Reliable)
  void ServerHeal();
  void ServerHeal_Implementation() { Health = 100; }
  UFUNCTION(CallInEditor)
  void Kill() { Health = 0; }
  UFUNCTION(BlueprintPure)
  static UPARAM(DisplayName = "Count") int32 Fill(UPARAM(ref) std::vector<int32>& Items, const UPARAM(DisplayName = "With") int32& Value);
  bool Use_Implementation(int32 Times) override { return Times > 1; }
};

UCLASS(Within = Hero, EditInlineNew, DefaultToInstanced)
class UWeapon : public UObject {
  GENERATED_BODY()
};
